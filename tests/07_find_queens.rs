//! What exercise 7 is graded on. There are many right answers, and any of them passes.
//!
//! `AnyPlacement::of_queens(n)` is equal to every n×n board that holds n queens of which
//! no two attack each other, such as these:
//!
//! ```text
//!   . Q . .    . . Q .
//!   . . . Q    Q . . .
//!   Q . . .    . . . Q
//!   . . Q .    . Q . .
//! ```
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::AnyPlacement;
use pretty_assertions::assert_eq;
use rstest::rstest;

use super::find_queens;

#[rstest]
#[case::the_empty_board(0)]
#[case::one_queen(1)]
fn the_smallest_boards(#[case] n: usize) {
    assert_eq!(find_queens(n), AnyPlacement::of_queens(n));
}

#[rstest]
#[case::two_queens(2)]
#[case::three_queens(3)]
fn has_no_placement(#[case] n: usize) {
    assert_eq!(find_queens(n), None);
}

#[rstest]
#[case::four_queens(4)]
#[case::five_queens(5)]
#[case::six_queens(6)]
#[case::seven_queens(7)]
#[case::eight_queens(8)]
fn finds_a_placement(#[case] n: usize) {
    assert_eq!(find_queens(n), AnyPlacement::of_queens(n));
}

/// Nothing may be left over from an earlier call, and luck is not enough.
#[test]
fn calling_again_works_too() {
    for n in [4, 4, 5, 1].repeat(10) {
        assert_eq!(find_queens(n), AnyPlacement::of_queens(n));
    }
}
