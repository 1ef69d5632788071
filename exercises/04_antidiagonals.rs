//! Exercise 4: antidiagonals.
//!
//! An antidiagonal runs like `/`: each step goes one row down and one column left.
//! Every square is on exactly one such line. The lines have different lengths.
//!
//! Take care: a `usize` cannot go below zero, so `0 - 1` panics (it stops the
//! program). `is_occupied` also panics if the square is outside the board.
//!
//! Lesson: `cargo xtask lesson 4`    Grade it: `cargo xtask check 4`

use queens::Board;

/// Are there two or more pieces on the whole `/` line through this square?
///
/// ```text
///     0 1 2 3
///   0 . Q . .    (1, 3): true, (1, 3) and (3, 1) are on its line
///   1 . . . Q    (2, 2): true, it is on that same line
///   2 . . / .    (3, 1): true, the line goes up from the square too
///   3 . Q . .    (0, 1): false, one piece is no threat
/// ```
///
/// The square itself may be empty or not, and is always on the board.
/// Three or more pieces on the line are a threat too.
pub fn has_antidiagonal_threat(board: &Board, row: usize, column: usize) -> bool {
    todo!("look along the antidiagonal through ({row}, {column}) of {board:?}")
}

/// Does any `/` line of the board hold two or more pieces?
///
/// ```text
///   . . .                  Q . .
///   . . Q    true          . Q .    false: they share a `\` line,
///   . Q .                  . . .    but no `/` line
/// ```
///
/// Boards go from 0×0, which has no threat, to 16×16.
/// You may call `has_antidiagonal_threat`.
pub fn has_any_antidiagonal_threat(board: &Board) -> bool {
    todo!("look at every antidiagonal of {board:?}")
}
