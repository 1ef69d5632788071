//! What exercise 5 is graded on. There are many right answers, and any of them passes.
//!
//! `AnyPlacement::of_rooks(n)` is equal to every n×n board that holds n rooks of which
//! no two attack each other, such as these:
//!
//! ```text
//!   Q . .    . Q .
//!   . Q .    . . Q
//!   . . Q    Q . .
//! ```
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::AnyPlacement;
use pretty_assertions::assert_eq;
use rstest::rstest;

use super::find_rooks;

#[rstest]
#[case::the_empty_board(0)]
#[case::one_rook(1)]
#[case::two_rooks(2)]
#[case::three_rooks(3)]
#[case::four_rooks(4)]
#[case::five_rooks(5)]
#[case::six_rooks(6)]
#[case::seven_rooks(7)]
#[case::eight_rooks(8)]
fn finds_a_placement(#[case] n: usize) {
    assert_eq!(find_rooks(n), AnyPlacement::of_rooks(n));
}

/// Nothing may be left over from an earlier call, and luck is not enough.
#[test]
fn calling_again_works_too() {
    for n in [4, 4, 5, 1].repeat(10) {
        assert_eq!(find_rooks(n), AnyPlacement::of_rooks(n));
    }
}
