//! Exercise 20: list the pieces.

use queens::Board;

/// The pieces in the rows that `keep` accepts.
pub fn pieces_in(board: &Board, keep: &dyn Fn(usize) -> bool) -> Vec<(usize, usize)> {
    todo!("list the pieces of {board:?}; row 0: {}", keep(0))
}
