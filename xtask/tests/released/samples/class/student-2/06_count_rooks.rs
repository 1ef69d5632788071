pub fn count_rooks(n: usize) -> u64 {
    println!("n is {n}");
    (n - 1) as u64
}
