use super::*;

#[test]
fn numbers_keep_what_digits_matter() {
    assert_eq!(exact(1_002_030), "1,002,030");
    assert_eq!(
        [3.0, 12_345.0, 2.54e9].map(roughly),
        ["3", "12,000", "2.5 billion"]
    );
    assert_eq!(
        [0.0, 9.97e-6, 0.1234, 90.0, 3e3 * YEAR].map(time),
        ["0.0 ns", "10 µs", "120 ms", "1.5 min", "3,000 years"]
    );
}
