//! Finds, lists and counts the ways to put n queens or rooks on an n×n board.
//!
//! A *placement* is one piece in each row, none attacking another. It is kept
//! as the column of each row's piece, since a `queens::Board` takes n² bits.
//!
//! ```
//! use queens_solve::{Piece, count::Counter, find};
//!
//! assert_eq!(find(Piece::Queen, 4), Some(vec![1, 3, 0, 2]));
//! assert_eq!(Counter::default().count(8, |_| {}), 92);
//! ```

pub mod count;
mod find;
mod placements;
pub mod rooks;
pub mod symmetry;

pub use find::find;
pub use placements::Placements;

/// `(row, column)`, both from 0, with row 0 at the top.
pub type Square = (usize, usize);

/// What is being placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Attacks along its row, its column and both diagonals.
    Queen,
    /// Attacks along its row and its column.
    Rook,
}

/// Whether queens on these squares attack each other. None attacks itself.
fn queens_attack(a: Square, b: Square) -> bool {
    let (rows, columns) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    a != b && (rows == 0 || columns == 0 || rows == columns)
}
