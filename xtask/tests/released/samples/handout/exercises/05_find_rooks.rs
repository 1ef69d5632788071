pub fn find_rooks(n: usize) -> Option<queens::Board> {
    nothing
}
