//! Exercise 7: find a placement of queens.
//!
//! A queen attacks along its row, its column, its `\` line and its `/` line.
//!
//! - `Board::new(n)` makes an empty board.
//! - `board.place(row, column)` and `board.remove(row, column)` change it.
//! - Add `use crate::threats::*;` for the functions of exercises 1 to 4. The grader
//!   uses correct versions, so your own do not have to work yet.
//!
//! Lesson: `cargo xtask lesson 7`    Grade it: `cargo xtask check 7`

use queens::Board;

/// Returns an n×n board with n queens, where no queen attacks another.
///
/// ```text
///   . Q . .
///   . . . Q    one answer for n = 4
///   Q . . .
///   . . Q .
/// ```
///
/// Return `Some(board)` with any valid placement, or `None` if there is none (as
/// for 2 and 3). `n` goes from 0 to 8. For 0, the answer is the empty board.
pub fn find_queens(n: usize) -> Option<Board> {
    todo!("place {n} queens")
}
