//! Exercise 6: count the placements of rooks.
//!
//! A rook attacks along its row and its column.
//!
//! - Add `use queens::Board;`, and `Board::new(n)` makes an empty board.
//! - `board.place(row, column)` and `board.remove(row, column)` change it.
//! - Add `use crate::threats::*;` for the functions of exercises 1 to 4. The grader
//!   uses correct versions, so your own do not have to work yet.
//!
//! Lesson: `cargo xtask lesson 6`    Grade it: `cargo xtask check 6`

use queens::Board;

use crate::threats::has_column_threat;

/// In how many ways can n rooks stand on an n×n board, no two attacking each other?
///
/// ```text
///   Q .    . Q
///   . Q    Q .    for n = 2 there are 2
/// ```
///
/// Mirror images are different placements. The order of placing does not matter.
/// `n` goes from 0 to 8. For 0 the answer is 1: the empty board is a solution.
pub fn count_rooks(n: usize) -> u64 {
    count_from(&mut Board::new(n), 0)
}

/// Counts the ways to put a rook in this row and each row below it.
fn count_from(board: &mut Board, row: usize) -> u64 {
    if row == board.size() {
        return 1;
    }
    let mut count = 0;
    for column in 0..board.size() {
        board.place(row, column);
        if !has_column_threat(board, column) {
            count += count_from(board, row + 1);
        }
        board.remove(row, column);
    }
    count
}
