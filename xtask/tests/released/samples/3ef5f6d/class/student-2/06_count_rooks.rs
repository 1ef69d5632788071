pub fn count_rooks(n: usize) -> u64 {
    (1..=n as u64).product()
}
