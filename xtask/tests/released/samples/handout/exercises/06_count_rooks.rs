pub fn count_rooks(n: usize) -> u64 {
    crate::helpers::factorial(n) // café
}
