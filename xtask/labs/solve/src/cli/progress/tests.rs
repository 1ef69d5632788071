use rstest::rstest;

use super::*;

#[rstest]
#[case(250, 10, "counting: 25.0% after 10 s, about 30 s left")]
#[case(500, 61, "counting: 50.0% after 1 min 1 s, about 1 min 1 s left")]
#[case(1, 4, "counting: 0.1% after 4 s, about 1 h 6 min left")]
fn the_estimate_follows_the_pace(#[case] done: usize, #[case] after: u64, #[case] line: &str) {
    let progress = Progress { done, total: 1000 };
    assert_eq!(describe(progress, Duration::from_secs(after)), line);
}
