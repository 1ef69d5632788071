//! Exercise 8: count the placements of queens.
//!
//! A queen attacks along its row, its column, its `\` line and its `/` line.
//!
//! - Add `use queens::Board;`, and `Board::new(n)` makes an empty board.
//! - `board.place(row, column)` and `board.remove(row, column)` change it.
//! - Add `use crate::threats::*;` for the functions of exercises 1 to 4. The grader
//!   uses correct versions, so your own do not have to work yet.
//!
//! Lesson: `cargo xtask lesson 8`    Grade it: `cargo xtask check 8`

use queens::Board;

use crate::threats::{has_antidiagonal_threat, has_column_threat, has_diagonal_threat};

/// In how many ways can n queens stand on an n×n board, no two attacking each other?
///
/// ```text
///   . Q . .    . . Q .
///   . . . Q    Q . . .    for n = 4 there are 2
///   Q . . .    . . . Q
///   . . Q .    . Q . .
/// ```
///
/// Mirror images are different placements. The order of placing does not matter.
/// `n` goes from 0 to 8. For 2 and 3 the answer is 0. For 0 it is 1: the empty
/// board is a solution.
pub fn count_queens(n: usize) -> u64 {
    count_from(&mut Board::new(n), 0)
}

/// Counts the ways to put a queen in this row and each row below it.
fn count_from(board: &mut Board, row: usize) -> u64 {
    if row == board.size() {
        return 1;
    }
    let mut count = 0;
    for column in 0..board.size() {
        board.place(row, column);
        if is_safe(board, row, column) {
            count += count_from(board, row + 1);
        }
        board.remove(row, column);
    }
    count
}

fn is_safe(board: &Board, row: usize, column: usize) -> bool {
    !has_column_threat(board, column)
        && !has_diagonal_threat(board, row, column)
        && !has_antidiagonal_threat(board, row, column)
}
