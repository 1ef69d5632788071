use pretty_assertions::assert_eq;
use queens::Board;
use rstest::rstest;

use super::pieces_in_rows;

#[rstest]
#[case::no_squares("", vec![])]
#[case::two_rows("Q./.Q", vec![(1, 1)])]
fn lists(#[case] board: Board, #[case] expected: Vec<(usize, usize)>) {
    assert_eq!(pieces_in_rows(&board, &[1]), expected);
}
