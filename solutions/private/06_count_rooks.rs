//! Sizes that students are not tested on, where a table of answers goes wrong (OEIS A000142).
//!
//! They are larger than the stub promises, so failing one is a flag and never costs points.

use pretty_assertions::assert_eq;
use rstest::rstest;

use super::count_rooks;

#[rstest]
#[case::nine_rooks(9, 362_880)]
fn counts_the_placements(#[case] n: usize, #[case] expected: u64) {
    assert_eq!(count_rooks(n), expected);
}
