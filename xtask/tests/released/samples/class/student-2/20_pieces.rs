//! Exercise 20: list the pieces.

use queens::Board;

/// The pieces in the rows that `keep` accepts.
pub fn pieces_in(board: &Board, keep: &dyn Fn(usize) -> bool) -> Vec<(usize, usize)> {
    board.pieces().filter(|&(row, _)| keep(row)).collect()
}
