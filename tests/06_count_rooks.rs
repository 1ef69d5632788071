//! What exercise 6 is graded on. Each `#[case]` is one test: its name, n, and the
//! number of placements. They are the published ones (OEIS A000142).
//!
//! ```text
//!   Q .    . Q
//!   . Q    Q .    the two placements of two rooks
//! ```
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use pretty_assertions::assert_eq;
use rstest::rstest;

use super::count_rooks;

#[rstest]
#[case::the_empty_board(0, 1)]
#[case::one_rook(1, 1)]
#[case::two_rooks(2, 2)]
#[case::three_rooks(3, 6)]
#[case::four_rooks(4, 24)]
#[case::five_rooks(5, 120)]
#[case::six_rooks(6, 720)]
#[case::seven_rooks(7, 5040)]
#[case::eight_rooks(8, 40320)]
fn counts_the_placements(#[case] n: usize, #[case] expected: u64) {
    assert_eq!(count_rooks(n), expected);
}

/// Nothing may be left over from an earlier call.
#[test]
fn calling_again_works_too() {
    assert_eq!(count_rooks(4), 24);
    assert_eq!(count_rooks(4), 24);
    assert_eq!(count_rooks(5), 120);
    assert_eq!(count_rooks(1), 1);
}
