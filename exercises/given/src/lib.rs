//! The board that every exercise works on.
//!
//! A square is `(row, column)`. Both count from 0, and row 0 is at the top.
//!
//! ```
//! use queens::Board;
//!
//! let mut board = Board::new(3);
//! board.place(0, 2);
//! assert!(board.is_occupied(0, 2));
//! assert_eq!(board.to_string(), "..Q\n...\n...");
//! assert_eq!("..Q/.../...".parse(), Ok(board));
//! ```

mod board;
#[doc(hidden)]
pub mod observe;
mod picture;

pub use board::Board;
pub use picture::ParseBoardError;
