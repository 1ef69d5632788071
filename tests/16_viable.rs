//! What exercise 16 is graded on.
//!
//! `viable_among` and `forced_among`, in `tests/drivers/`, turn a list of solutions into
//! a diagram, and call your function with it. In a picture on one line, `/` ends a row.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use std::collections::BTreeSet;

use oracle::sweeps::{every_choice_of, every_part_of, every_placement, squares};
use oracle::{AnyPlacement, Random, Square};
use pretty_assertions::assert_eq;
use queens::Board;
use rstest::rstest;

use super::{forced_among, viable_among};

#[rstest]
#[case::the_empty_board_has_no_squares("", &[])]
#[case::the_only_square(".", &[(0, 0)])]
#[case::an_occupied_square_is_not_listed("Q", &[])]
#[case::no_solution_to_begin_with("../..", &[])]
#[case::a_safe_square_can_be_a_dead_end(
    "..../..../..../....",
    &[(0, 1), (0, 2), (1, 0), (1, 3), (2, 0), (2, 3), (3, 1), (3, 2)])]
#[case::one_solution_remains(".Q../..../..../....", &[(1, 3), (2, 0), (3, 2)])]
#[case::each_queen_fits_but_not_both(".Q../Q.../..../....", &[])]
#[case::two_queens_in_one_row(".QQ./..../..../....", &[])]
#[case::two_solutions_remain(
    ".Q.../...../...../...../.....",
    &[(1, 3), (1, 4), (2, 0), (2, 2), (3, 0), (3, 2), (4, 3), (4, 4)])]
fn viable(#[case] board: Board, #[case] expected: &[Square]) {
    let solutions = placements(board.size());
    assert_eq!(viable_among(&board, &solutions), expected.to_vec());
}

#[test]
fn viable_squares_of_many_positions() {
    for (board, solutions) in positions() {
        let remaining = remaining(&board, &solutions);
        let used: BTreeSet<_> = remaining.iter().flat_map(Board::pieces).collect();
        let empty = &used - &board.pieces().collect::<BTreeSet<_>>();
        assert_eq!(
            viable_among(&board, &solutions),
            empty.into_iter().collect::<Vec<_>>()
        );
    }
}

#[rstest]
#[case::the_empty_board_is_complete("", Some(""))]
#[case::forced_before_any_move(".", Some("Q"))]
#[case::a_solution_completes_itself("Q", Some("Q"))]
#[case::nothing_to_complete("../..", None)]
#[case::two_solutions_force_nothing("..../..../..../....", None)]
#[case::one_queen_forces_the_rest(".Q../..../..../....", Some(".Q../...Q/Q.../..Q."))]
#[case::a_dead_end_has_no_completion("Q.../..../..../....", None)]
#[case::enough_queens_need_not_be_a_solution("Q./.Q", None)]
fn forced(#[case] board: Board, #[case] picture: Option<&str>) {
    let expected = picture.map(|text| text.parse().unwrap());
    assert_eq!(forced_among(&board, &placements(board.size())), expected);
}

#[test]
fn forced_completions_of_many_positions() {
    for (board, solutions) in positions() {
        let only = <[Board; 1]>::try_from(remaining(&board, &solutions)).ok();
        assert_eq!(forced_among(&board, &solutions), only.map(|[only]| only));
    }
}

/// Boards with the solutions that their diagram allows: up to 6×6, every position of a
/// game and every first move; up to 8×8, random positions under a part of the solutions,
/// and each of those with one more queen anywhere.
fn positions() -> Vec<(Board, Vec<Board>)> {
    let all: Vec<_> = (0..=8).map(placements).collect();
    let mut boards = every_choice_of(1, 6);
    boards.extend(all[..=6].iter().flat_map(|some| every_part_of(some)));
    let with_all = |board: &Board| (board.clone(), all[board.size()].clone());
    let mut positions: Vec<_> = boards
        .iter()
        .chain([&Board::new(8)])
        .map(with_all)
        .collect();

    let mut random = Random::seeded(16);
    for solutions in all.iter().filter(|some| !some.is_empty()).cycle().take(140) {
        let mut allowed = solutions.clone();
        allowed.retain(|_| random.below(2) == 0);
        let goal = &solutions[random.below(solutions.len())];
        let size = goal.size();
        let (mut board, moves) = (Board::new(size), random.below(size + 1));
        for (row, column) in random.choose(&goal.pieces().collect::<Vec<_>>(), moves) {
            board.place(row, column);
        }
        positions.push((board.clone(), allowed.clone()));
        for (row, column) in random.choose(&squares(size), 1) {
            board.place(row, column);
        }
        positions.push((board, allowed));
    }
    positions
}

/// The oracle has no diagram. It goes through the list.
fn remaining(board: &Board, solutions: &[Board]) -> Vec<Board> {
    let fits = |full: &&Board| board.pieces().all(|(r, c)| full.is_occupied(r, c));
    solutions.iter().filter(fits).cloned().collect()
}

fn placements(n: usize) -> Vec<Board> {
    every_placement(AnyPlacement::of_queens(n))
}
