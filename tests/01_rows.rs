//! What exercise 1 is graded on. Only rows matter here.
//!
//! Each `#[case]` is one test: its name, a picture of a board, the row to ask
//! about (if the function takes one), and the right answer. The sweeps at the end ask
//! the same about thousands of boards, and get the right answer from the oracle.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::Line;
use oracle::sweeps::{crowded, every_board, every_choice_of, sparse};
use pretty_assertions::assert_eq;
use queens::Board;
use rstest::rstest;

use super::{has_any_row_threat, has_row_threat};

#[rstest]
#[case::one_piece_is_no_threat("
    Q", 0, false)]
#[case::two_neighbours("
    Q Q
    . .", 0, true)]
#[case::pieces_in_another_row_do_not_count("
    Q Q
    . .", 1, false)]
#[case::two_in_a_column_are_no_row_threat("
    Q .
    Q .", 0, false)]
#[case::two_with_a_gap("
    . . .
    . . .
    Q . Q", 2, true)]
#[case::three_pieces("
    . . .
    Q Q Q
    . . .", 1, true)]
fn one_row(#[case] board: Board, #[case] row: usize, #[case] expected: bool) {
    assert_eq!(has_row_threat(&board, row), expected);
}

#[rstest]
#[case::a_board_with_no_squares("", false)]
#[case::a_threat_in_the_first_row("
    Q Q
    . .", true)]
#[case::one_piece_in_each_row("
    Q .
    Q .", false)]
#[case::a_threat_in_the_last_row("
    Q . .
    . . .
    . Q Q", true)]
fn any_row(#[case] board: Board, #[case] expected: bool) {
    assert_eq!(has_any_row_threat(&board), expected);
}

#[rstest]
#[case::every_board_up_to_3x3(every_board(3))]
#[case::every_three_pieces_up_to_4x4(every_choice_of(3, 4))]
#[case::every_pair_up_to_8x8(every_choice_of(2, 8))]
#[case::sparse_boards_up_to_16x16(sparse(Line::Row))]
#[case::crowded_boards_up_to_16x16(crowded(Line::Row))]
fn one_row_sweep(#[case] boards: Vec<Board>) {
    for board in boards {
        for row in 0..board.size() {
            let expected = Line::Row.has_threat_through(&board, (row, 0));
            assert_eq!(has_row_threat(&board, row), expected, "{board:?}");
        }
    }
}

#[rstest]
#[case::every_board_up_to_3x3(every_board(3))]
#[case::every_three_pieces_up_to_4x4(every_choice_of(3, 4))]
#[case::every_pair_up_to_8x8(every_choice_of(2, 8))]
#[case::sparse_boards_up_to_16x16(sparse(Line::Row))]
#[case::crowded_boards_up_to_16x16(crowded(Line::Row))]
fn any_row_sweep(#[case] boards: Vec<Board>) {
    for board in boards {
        let expected = Line::Row.has_threat(&board);
        assert_eq!(has_any_row_threat(&board), expected, "{board:?}");
    }
}
