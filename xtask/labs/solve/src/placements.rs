//! Every placement, one at a time: a bit-mask search that can pause.

use crate::Piece;

/// The placements of one size, in reading order. It holds only the current one.
pub struct Placements {
    piece: Piece,
    size: usize,
    /// The rows from the top down to the one being tried.
    path: Vec<Row>,
}

/// One row of the search. In each mask, bit c stands for column c.
#[derive(Clone, Copy, Default)]
struct Row {
    columns: u64,
    diagonals: u64,
    antidiagonals: u64,
    tried: u64,
}

impl Placements {
    /// The largest size. Past it, even the first placement of queens can take minutes.
    pub const MAX_SIZE: usize = 32;

    /// Starts the search.
    ///
    /// # Panics
    /// If `size` is over [`Placements::MAX_SIZE`].
    pub fn new(piece: Piece, size: usize) -> Placements {
        assert!(size <= Self::MAX_SIZE, "size {size} is too large to list");
        let path = vec![Row::default()];
        Placements { piece, size, path }
    }
}

impl Iterator for Placements {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while self.path.len() <= self.size {
            let row = self.path.last_mut()?;
            let attacked = match self.piece {
                Piece::Queen => row.columns | row.diagonals | row.antidiagonals,
                Piece::Rook => row.columns,
            };
            let column = (attacked | row.tried).trailing_ones();
            if column as usize >= self.size {
                self.path.pop();
                continue;
            }
            let bit = 1 << column;
            row.tried |= bit;
            let below = Row {
                columns: row.columns | bit,
                diagonals: (row.diagonals | bit) << 1,
                antidiagonals: (row.antidiagonals | bit) >> 1,
                tried: 0,
            };
            self.path.push(below);
        }
        self.path.pop();
        // Columns are tried from the left, so a row's piece is its highest tried bit.
        let columns = self.path.iter().map(|row| row.tried.ilog2() as usize);
        Some(columns.collect())
    }
}
