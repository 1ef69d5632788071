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

use crate::threats::{has_antidiagonal_threat, has_column_threat, has_diagonal_threat};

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
    let mut board = Board::new(n);
    fill_from(&mut board, 0).then_some(board)
}

/// Tries to put a queen in this row and each row below it.
/// If that fails, it leaves the board as it found it.
fn fill_from(board: &mut Board, row: usize) -> bool {
    if row == board.size() {
        return true;
    }
    for column in 0..board.size() {
        board.place(row, column);
        if is_safe(board, row, column) && fill_from(board, row + 1) {
            return true;
        }
        board.remove(row, column);
    }
    false
}

fn is_safe(board: &Board, row: usize, column: usize) -> bool {
    !has_column_threat(board, column)
        && !has_diagonal_threat(board, row, column)
        && !has_antidiagonal_threat(board, row, column)
}
