use super::*;
use crate::count::{Kernel, MAX_SIZE, frame};
use crate::queens_attack;

/// Plain backtracking, with no masks.
fn completions(size: usize, queens: &mut Vec<Square>) -> u64 {
    let Some(row) = (0..size).find(|&row| queens.iter().all(|queen| queen.0 != row)) else {
        return 1;
    };
    let mut count = 0;
    for square in (0..size).map(|column| (row, column)) {
        if !queens.iter().any(|&queen| queens_attack(queen, square)) {
            queens.push(square);
            count += completions(size, queens);
            queens.pop();
        }
    }
    count
}

#[track_caller]
fn check(size: usize, queens: &[Square]) {
    let expected = completions(size, &mut queens.to_vec());
    for (name, kernel) in [
        ("portable", Kernel::PORTABLE),
        ("fastest", Kernel::fastest()),
    ] {
        let found = PileSearch::new(size, kernel.step).completions(queens);
        assert_eq!(found, expected, "{name} on {queens:?}");
    }
}

#[test]
fn each_kernel_is_right_on_every_frame() {
    for size in 1..=11 {
        for job in frame::jobs(size) {
            check(size, &job.frame);
        }
    }
}

#[test]
fn each_kernel_is_right_on_the_widest_board() {
    let placement = crate::find(crate::Piece::Queen, MAX_SIZE).unwrap();
    for gap in 2..=5 {
        let squares = placement.iter().copied().enumerate();
        let queens: Vec<Square> = squares.skip(6).filter(|(row, _)| row % gap != 0).collect();
        check(MAX_SIZE, &queens);
    }
}
