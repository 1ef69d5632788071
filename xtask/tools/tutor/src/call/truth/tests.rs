use super::*;

#[test]
fn each_count_of_rooks_follows_from_the_one_before() {
    let (_, counts) = PUBLISHED_COUNTS[0];
    for size in 1..counts.len() {
        assert_eq!(counts[size] as f64 / counts[size - 1] as f64, size as f64);
    }
}
