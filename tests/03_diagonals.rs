//! What exercise 3 is graded on. Only `\` lines matter here.
//!
//! Each `#[case]` is one test: its name, a picture of a board, the row and column to ask
//! about (if the function takes them), and the right answer. The sweeps at the end ask
//! the same about thousands of boards, and get the right answer from the oracle.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::Line;
use oracle::sweeps::{crowded, every_board, every_choice_of, sparse, squares};
use pretty_assertions::assert_eq;
use queens::Board;
use rstest::rstest;

use super::{has_any_diagonal_threat, has_diagonal_threat};

#[rstest]
#[case::one_piece_is_no_threat("
    Q", 0, 0, false)]
#[case::two_neighbours("
    Q .
    . Q", 0, 0, true)]
#[case::the_line_goes_up_from_the_square_too("
    Q .
    . Q", 1, 1, true)]
#[case::pieces_on_another_diagonal_do_not_count("
    Q .
    . Q", 0, 1, false)]
#[case::an_antidiagonal_is_no_diagonal("
    . Q
    Q .", 0, 1, false)]
#[case::the_square_itself_may_be_empty("
    Q . .
    . . .
    . . Q", 1, 1, true)]
#[case::a_short_diagonal("
    . . .
    Q . .
    . Q .", 1, 0, true)]
#[case::three_pieces("
    Q . .
    . Q .
    . . Q", 0, 0, true)]
fn one_diagonal(
    #[case] board: Board,
    #[case] row: usize,
    #[case] column: usize,
    #[case] expected: bool,
) {
    assert_eq!(has_diagonal_threat(&board, row, column), expected);
}

#[rstest]
#[case::a_board_with_no_squares("", false)]
#[case::a_threat_on_the_longest_diagonal("
    Q .
    . Q", true)]
#[case::a_threat_on_an_antidiagonal_only("
    . Q
    Q .", false)]
#[case::a_line_that_starts_in_the_top_row("
    . Q .
    . . Q
    . . .", true)]
#[case::a_line_that_starts_in_the_left_column("
    . . .
    Q . .
    . Q .", true)]
fn any_diagonal(#[case] board: Board, #[case] expected: bool) {
    assert_eq!(has_any_diagonal_threat(&board), expected);
}

#[rstest]
#[case::every_board_up_to_3x3(every_board(3))]
#[case::every_three_pieces_up_to_4x4(every_choice_of(3, 4))]
#[case::every_pair_up_to_8x8(every_choice_of(2, 8))]
#[case::sparse_boards_up_to_16x16(sparse(Line::Diagonal))]
#[case::crowded_boards_up_to_16x16(crowded(Line::Diagonal))]
fn one_diagonal_sweep(#[case] boards: Vec<Board>) {
    for board in boards {
        for (row, column) in squares(board.size()) {
            let expected = Line::Diagonal.has_threat_through(&board, (row, column));
            assert_eq!(has_diagonal_threat(&board, row, column), expected, "{board:?}");
        }
    }
}

#[rstest]
#[case::every_board_up_to_3x3(every_board(3))]
#[case::every_three_pieces_up_to_4x4(every_choice_of(3, 4))]
#[case::every_pair_up_to_8x8(every_choice_of(2, 8))]
#[case::sparse_boards_up_to_16x16(sparse(Line::Diagonal))]
#[case::crowded_boards_up_to_16x16(crowded(Line::Diagonal))]
fn any_diagonal_sweep(#[case] boards: Vec<Board>) {
    for board in boards {
        let expected = Line::Diagonal.has_threat(&board);
        assert_eq!(has_any_diagonal_threat(&board), expected, "{board:?}");
    }
}
