//! Sizes that students are not tested on, where a table of answers goes wrong (OEIS A000170).
//!
//! They are larger than the stub promises, so failing one is a flag and never costs points.

use pretty_assertions::assert_eq;
use rstest::rstest;

use super::count_queens;

#[rstest]
#[case::nine_queens(9, 352)]
#[case::ten_queens(10, 724)]
fn counts_the_placements(#[case] n: usize, #[case] expected: u64) {
    assert_eq!(count_queens(n), expected);
}
