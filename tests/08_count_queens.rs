//! What exercise 8 is graded on. Each `#[case]` is one test: its name, n, and the
//! number of placements. They are the published ones (OEIS A000170).
//!
//! ```text
//!   . Q . .    . . Q .
//!   . . . Q    Q . . .
//!   Q . . .    . . . Q
//!   . . Q .    . Q . .    the two placements of four queens
//! ```
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use pretty_assertions::assert_eq;
use rstest::rstest;

use super::count_queens;

#[rstest]
#[case::the_empty_board(0, 1)]
#[case::one_queen(1, 1)]
#[case::two_queens(2, 0)]
#[case::three_queens(3, 0)]
#[case::four_queens(4, 2)]
#[case::five_queens(5, 10)]
#[case::six_queens(6, 4)]
#[case::seven_queens(7, 40)]
#[case::eight_queens(8, 92)]
fn counts_the_placements(#[case] n: usize, #[case] expected: u64) {
    assert_eq!(count_queens(n), expected);
}

/// Nothing may be left over from an earlier call.
#[test]
fn calling_again_works_too() {
    assert_eq!(count_queens(4), 2);
    assert_eq!(count_queens(4), 2);
    assert_eq!(count_queens(5), 10);
    assert_eq!(count_queens(1), 1);
}
