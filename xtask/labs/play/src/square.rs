//! A square, and the rule of the game.

use std::fmt;

/// A square, counted from 0 with row 0 at the top. Squares sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: usize, column: usize) -> Square {
        Square { row, column }
    }

    /// Every square of a board, in reading order.
    pub fn all(size: usize) -> impl DoubleEndedIterator<Item = Square> {
        (0..size * size).map(move |index| Square::at(index, size))
    }

    /// The square at this place in reading order.
    pub const fn at(index: usize, size: usize) -> Square {
        Square::new(index / size, index % size)
    }

    /// The square's place in reading order, which is also its variable in a diagram.
    pub const fn index(self, size: usize) -> usize {
        assert!(self.is_on_board(size), "the square is off the board");
        self.row * size + self.column
    }

    /// Whether a board of this size has the square.
    pub const fn is_on_board(self, size: usize) -> bool {
        self.row < size && self.column < size
    }

    /// Whether a queen here attacks `other`. No queen attacks her own square.
    pub fn attacks(self, other: Square) -> bool {
        let rows = self.row.abs_diff(other.row);
        let columns = self.column.abs_diff(other.column);
        self != other && (rows == 0 || columns == 0 || rows == columns)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({}, {})", self.row, self.column)
    }
}

/// The positions of the ones in `mask`, highest first.
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = mask.checked_ilog2()?;
        mask ^= 1 << position;
        Some(position as usize)
    })
}

/// A mask with a one for each row, or each column, of a board.
pub(crate) fn all_lines(size: usize) -> u64 {
    !u64::MAX.unbounded_shl(size as u32)
}
