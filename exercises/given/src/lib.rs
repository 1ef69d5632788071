//! The board that every exercise works on.
//!
//! A square is `(row, column)`. Both count from 0, and row 0 is at the top.
//! Make a board with [`Board::new`], or from a picture: `"Q./.Q".parse()`.

mod board;
#[doc(hidden)]
pub mod observe;
mod picture;

pub use board::Board;
pub use picture::ParseBoardError;
