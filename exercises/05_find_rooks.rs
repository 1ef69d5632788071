//! Exercise 5: find a placement of rooks.
//!
//! A rook attacks along its row and its column.
//!
//! - `Board::new(n)` makes an empty board.
//! - `board.place(row, column)` and `board.remove(row, column)` change it.
//! - Add `use crate::threats::*;` for the functions of exercises 1 to 4. The grader
//!   uses correct versions, so your own do not have to work yet.
//!
//! Lesson: `cargo xtask lesson 5`    Grade it: `cargo xtask check 5`

use queens::Board;

/// Returns an n×n board with n rooks, where no rook attacks another.
///
/// ```text
///   . Q .
///   Q . .    one answer for n = 3 (any piece is drawn as Q)
///   . . Q
/// ```
///
/// Return `Some(board)`. Any valid placement passes, and there always is one.
/// `n` goes from 0 to 8. For 0, the answer is the empty board, not `None`.
pub fn find_rooks(n: usize) -> Option<Board> {
    todo!("place {n} rooks")
}
