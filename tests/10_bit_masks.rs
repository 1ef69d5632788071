//! What exercise 10 is graded on. Each `#[case]` is one test: its name, n, and the
//! number of placements. They are the published ones (OEIS A000170).
//!
//! The last is also a test of speed: the search of exercise 8 runs out of time on it.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use pretty_assertions::assert_eq;
use rstest::rstest;

use super::count_queens_fast;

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
#[case::nine_queens(9, 352)]
#[case::ten_queens(10, 724)]
#[case::eleven_queens(11, 2_680)]
#[case::twelve_queens(12, 14_200)]
#[case::thirteen_queens(13, 73_712)]
#[case::fourteen_queens(14, 365_596)]
fn counts_the_placements(#[case] n: usize, #[case] expected: u64) {
    assert_eq!(count_queens_fast(n), expected);
}

/// Nothing may be left over from an earlier call.
#[test]
fn calling_again_works_too() {
    for (n, expected) in [(6, 4), (6, 4), (7, 40), (1, 1)] {
        assert_eq!(count_queens_fast(n), expected);
    }
}
