//! Every way to find or count, against the others and the published sequences.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use queens_solve::count::{Counter, Kernel};
use queens_solve::symmetry::is_first_of_its_family;
use queens_solve::{Piece, Placements, find, rooks};
use rstest::rstest;

// Each sequence is from the OEIS, and here starts with the empty board.
const A000170_QUEENS: [u64; 15] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596,
];
const A002562_UNIQUE_QUEENS: [u64; 15] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];
const A000903_UNIQUE_ROOKS: [u128; 13] = [
    1, 1, 1, 2, 7, 23, 115, 694, 5282, 46066, 456454, 4999004, 59916028,
];

fn is_solution(piece: Piece, size: usize, placement: &[usize]) -> bool {
    let all_differ = |line: &dyn Fn(usize, usize) -> usize| {
        let lines = (0..size).map(|row| line(row, placement[row]));
        lines.collect::<HashSet<_>>().len() == size
    };
    placement.len() == size
        && placement.iter().all(|&column| column < size)
        && all_differ(&|_, column| column)
        && (piece == Piece::Rook
            || all_differ(&|row, column| row + column)
                && all_differ(&|row, column| row + size - column))
}

#[rstest]
fn counts_match_the_published_ones(
    #[values(Kernel::PORTABLE, Kernel::fastest())] kernel: Kernel,
    #[values(1, 2, 7)] threads: usize,
) {
    let threads = NonZeroUsize::new(threads).unwrap();
    let counter = Counter { threads, kernel };
    let all = std::array::from_fn(|size| counter.count(size, |_| {}));
    assert_eq!(all, A000170_QUEENS);
    let unique = std::array::from_fn(|size| counter.count_unique(size, |_| {}));
    assert_eq!(unique, A002562_UNIQUE_QUEENS);
}

#[test]
fn unique_rook_counts_match_the_published_ones() {
    let unique = std::array::from_fn(rooks::count_unique);
    assert_eq!(unique, A000903_UNIQUE_ROOKS);
}

#[test]
fn the_rook_limit_is_the_last_count_that_fits() {
    let largest = rooks::count(rooks::MAX_SIZE);
    assert_eq!(largest.checked_mul(rooks::MAX_SIZE as u128 + 1), None);
    assert!(rooks::count_unique(rooks::MAX_SIZE) > largest / 8);
}

/// Checks a listing, and returns how many placements and families it holds.
fn list(piece: Piece, size: usize) -> (u128, u128) {
    let all: Vec<_> = Placements::new(piece, size).collect();
    assert!(all.iter().all(|found| is_solution(piece, size, found)));
    assert!(all.is_sorted_by(|a, b| a < b), "out of order, or repeated");
    let families = all.iter().filter(|found| is_first_of_its_family(found));
    (all.len() as u128, families.count() as u128)
}

#[test]
fn listings_hold_every_solution_once() {
    for size in 0..=12 {
        let (all, unique) = (A000170_QUEENS[size], A002562_UNIQUE_QUEENS[size]);
        assert_eq!(list(Piece::Queen, size), (all.into(), unique.into()));
    }
    for size in 0..=8 {
        let expected = (rooks::count(size), rooks::count_unique(size));
        assert_eq!(list(Piece::Rook, size), expected);
    }
}

#[rstest]
fn a_placement_is_found_wherever_one_exists(#[values(Piece::Queen, Piece::Rook)] piece: Piece) {
    for size in (0..300).chain([1_000_000]) {
        match find(piece, size) {
            Some(placement) => assert!(is_solution(piece, size, &placement), "size {size}"),
            None => assert!(
                piece == Piece::Queen && matches!(size, 2 | 3),
                "size {size}"
            ),
        }
    }
}

#[test]
fn progress_is_reported_once_for_each_job() {
    let reports = Mutex::new(Vec::new());
    Counter::default().count(10, |progress| reports.lock().unwrap().push(progress));
    let mut reports = reports.into_inner().unwrap();
    reports.sort_by_key(|progress| progress.done);
    let total = reports[0].total;
    assert!(total > 100, "{total} jobs are too few to share out evenly");
    assert!(reports.iter().map(|progress| progress.done).eq(1..=total));
}
