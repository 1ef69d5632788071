pub fn count_rooks(n: usize) -> u64 {
    n as u64
}
