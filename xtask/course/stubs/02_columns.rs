//! Exercise 2: columns.
//!
//! A column runs from top to bottom, and column 0 is on the left. The row always
//! comes first in `board.is_occupied(row, column)`.
//!
//! Lesson: `cargo xtask lesson 2`    Grade it: `cargo xtask check 2`

use queens::Board;

/// Are there two or more pieces in this column?
///
/// ```text
///     0 1 2 3
///   0 . Q . Q    column 0: false, one piece is no threat
///   1 Q . . Q    column 1: true, however far apart they are
///   2 . . . Q    column 2: false
///   3 . Q . .    column 3: true, three is "two or more"
/// ```
///
/// Pieces in other columns do not matter. `column` is always on the board.
pub fn has_column_threat(board: &Board, column: usize) -> bool {
    todo!("look down column {column} of {board:?}")
}

/// Does any column of the board hold two or more pieces?
///
/// ```text
///   Q . .                  Q Q .
///   . . Q    true          . . .    false: they share a row,
///   . . Q                  . . Q    but no column
/// ```
///
/// Boards go from 0×0, which has no threat, to 16×16.
/// You may call `has_column_threat`.
pub fn has_any_column_threat(board: &Board) -> bool {
    todo!("look at every column of {board:?}")
}
