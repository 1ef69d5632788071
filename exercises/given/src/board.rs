//! The board itself: which squares hold a piece.

use crate::observe::{self, Event};

const BITS: usize = u64::BITS as usize;

/// A square board, where each square is empty or holds one piece.
///
/// Asking about a square that is off the board panics.
#[derive(PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    /// One bit for each square, in reading order.
    words: Vec<u64>,
}

impl Board {
    /// An empty board with `size` rows and `size` columns. The size may be 0.
    #[track_caller]
    pub fn new(size: usize) -> Board {
        let Some(squares) = size.checked_mul(size) else {
            panic!("a board of size {size} is too large");
        };
        let words = vec![0; squares.div_ceil(BITS)];
        let board = Board { size, words };
        observe::tell(Event::New, &board);
        board
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Is there a piece on this square?
    #[track_caller]
    pub fn is_occupied(&self, row: usize, column: usize) -> bool {
        let (word, bit) = self.locate(row, column);
        observe::tell(Event::Look(row, column), self);
        self.words[word] & bit != 0
    }

    /// Puts a piece on this square. It has no effect if one is already there.
    #[track_caller]
    pub fn place(&mut self, row: usize, column: usize) {
        let (word, bit) = self.locate(row, column);
        observe::tell(Event::Place(row, column), self);
        self.words[word] |= bit;
    }

    /// Takes the piece off this square. It has no effect on an empty square.
    #[track_caller]
    pub fn remove(&mut self, row: usize, column: usize) {
        let (word, bit) = self.locate(row, column);
        observe::tell(Event::Remove(row, column), self);
        self.words[word] &= !bit;
    }

    /// The `(row, column)` of every piece, row by row and from left to right.
    ///
    /// The list is a copy, so you may change the board while you go through it.
    #[track_caller]
    pub fn pieces(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        observe::tell(Event::Pieces, self);
        let count: u32 = self.words.iter().map(|word| word.count_ones()).sum();
        let mut pieces = Vec::with_capacity(count as usize);
        for (index, &word) in self.words.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                let square = index * BITS + rest.trailing_zeros() as usize;
                pieces.push((square / self.size, square % self.size));
                rest &= rest - 1;
            }
        }
        pieces.into_iter()
    }

    #[track_caller]
    fn locate(&self, row: usize, column: usize) -> (usize, u64) {
        if row >= self.size || column >= self.size {
            off_the_board(row, column, self.size);
        }
        let square = row * self.size + column;
        (square / BITS, 1 << (square % BITS))
    }
}

// Written out, not derived, so that the grader sees copies too.
impl Clone for Board {
    #[track_caller]
    fn clone(&self) -> Board {
        observe::tell(Event::Clone, self);
        Board {
            size: self.size,
            words: self.words.clone(),
        }
    }
}

#[cold]
#[track_caller]
fn off_the_board(row: usize, column: usize, size: usize) -> ! {
    let range = match size {
        0 => "a 0×0 board has no squares".to_string(),
        _ => format!("rows and columns go from 0 to {}", size - 1),
    };
    panic!("square ({row}, {column}) is off the board: {range}");
}

#[cfg(test)]
mod tests;
