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
    todo!("count the placements of {n} queens")
}
