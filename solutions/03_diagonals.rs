//! Exercise 3: diagonals.
//!
//! A diagonal runs like `\`: each step goes one row down and one column right.
//! Every square is on exactly one such line. The lines have different lengths.
//!
//! Take care: a `usize` cannot go below zero, so `0 - 1` panics (it stops the
//! program). `is_occupied` also panics if the square is outside the board.
//!
//! Lesson: `cargo xtask lesson 3`    Grade it: `cargo xtask check 3`

use queens::Board;

/// Are there two or more pieces on the whole `\` line through this square?
///
/// ```text
///     0 1 2 3
///   0 . . Q .    (1, 0): true, (1, 0) and (3, 2) are on its line
///   1 Q . . .    (2, 1): true, it is on that same line
///   2 . \ . .    (3, 2): true, the line goes up from the square too
///   3 . . Q .    (0, 2): false, one piece is no threat
/// ```
///
/// The square itself may be empty or not, and is always on the board.
/// Three or more pieces on the line are a threat too.
pub fn has_diagonal_threat(board: &Board, row: usize, column: usize) -> bool {
    // Back up to where the line enters the board, then walk all of it.
    let steps_back = row.min(column);
    let rows = row - steps_back..board.size();
    let columns = column - steps_back..board.size();
    let pieces = rows.zip(columns).filter(|&(r, c)| board.is_occupied(r, c));
    pieces.count() >= 2
}

/// Does any `\` line of the board hold two or more pieces?
///
/// ```text
///   . . .                  . . Q
///   Q . .    true          . Q .    false: they share a `/` line,
///   . Q .                  . . .    but no `\` line
/// ```
///
/// Boards go from 0×0, which has no threat, to 16×16.
/// You may call `has_diagonal_threat`.
pub fn has_any_diagonal_threat(board: &Board) -> bool {
    // Every line starts in the top row or in the left column.
    (0..board.size()).any(|i| has_diagonal_threat(board, 0, i) || has_diagonal_threat(board, i, 0))
}
