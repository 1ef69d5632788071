//! Whether a board solves the puzzle, and if not, why.

use queens::Board;

use crate::{Line, Square};

/// What stands on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Attacks along its row and column.
    Rook,
    /// Attacks along both diagonals too.
    Queen,
}

impl Piece {
    /// "rook" or "queen".
    pub fn name(self) -> &'static str {
        match self {
            Piece::Rook => "rook",
            Piece::Queen => "queen",
        }
    }

    /// The directions in which it attacks.
    pub fn lines(self) -> &'static [Line] {
        match self {
            Piece::Rook => &Line::ALL[..2],
            Piece::Queen => &Line::ALL,
        }
    }

    /// A piece on another square that attacks `square`, and along what.
    pub fn attacker(self, board: &Board, square: Square) -> Option<(Line, Square)> {
        board
            .pieces()
            .filter(|&other| other != square)
            .find_map(|other| {
                let line = self.lines().iter().find(|line| line.joins(square, other))?;
                Some((*line, other))
            })
    }

    /// Two pieces that attack each other, and along what.
    pub fn attack(self, board: &Board) -> Option<(Line, [Square; 2])> {
        self.lines()
            .iter()
            .find_map(|&line| Some((line, line.attacking_pair(board, None)?)))
    }
}

/// An expected answer that is equal to every valid placement, and to nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyPlacement {
    /// The size of the board, and so the number of pieces.
    pub size: usize,
    /// What is placed.
    pub piece: Piece,
}

/// One way in which a board is not a valid placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The board has this size instead.
    Size(usize),
    /// The board has this many pieces instead.
    Pieces(usize),
    /// These two pieces attack each other.
    Attack(Line, [Square; 2]),
}

impl AnyPlacement {
    /// Any `size` rooks of which no two attack each other.
    pub fn of_rooks(size: usize) -> AnyPlacement {
        let piece = Piece::Rook;
        AnyPlacement { size, piece }
    }

    /// Any `size` queens of which no two attack each other.
    pub fn of_queens(size: usize) -> AnyPlacement {
        let piece = Piece::Queen;
        AnyPlacement { size, piece }
    }

    /// All that is wrong with `board`, the most basic first.
    pub fn flaws(self, board: &Board) -> Vec<Flaw> {
        if board.size() != self.size {
            return vec![Flaw::Size(board.size())];
        }
        let mut flaws = Vec::new();
        let pieces = board.pieces().count();
        if pieces != self.size {
            flaws.push(Flaw::Pieces(pieces));
        }
        for &line in self.piece.lines() {
            if let Some(pair) = line.attacking_pair(board, None) {
                flaws.push(Flaw::Attack(line, pair));
            }
        }
        flaws
    }
}

impl PartialEq<AnyPlacement> for Option<Board> {
    fn eq(&self, wanted: &AnyPlacement) -> bool {
        matches!(self, Some(board) if wanted.flaws(board).is_empty())
    }
}

#[cfg(test)]
mod tests;
