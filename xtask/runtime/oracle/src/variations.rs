//! The oracle with one of the commonest mistakes put in, to try a student's own tests on.

use queens::Board;

use crate::pairs::{Line, Square};

/// One way to be wrong about threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variation {
    /// One piece is a threat.
    CountsOnePiece,
    /// It looks along the direction that crosses the right one.
    TakesTheCrossingLine,
    /// The lowest square of the line, or a row's last, is never looked at.
    SkipsTheLastSquare,
    /// Three pieces are no threat.
    WantsExactlyTwo,
    /// Pieces with a gap between them are no threat.
    SeesOnlyNeighbours,
    /// It looks from the square that it is asked about downwards.
    StartsAtTheSquare,
    /// For the whole board, it answers for the line through (0, 0).
    AsksOnlyTheFirstLine,
    /// For the whole board, it asks about the lines that touch the top row.
    AsksOnlyFromTheTopRow,
}

impl Variation {
    /// Those that students make with lines of this direction, the easiest to catch first.
    pub fn all(line: Line) -> [Variation; 6] {
        let [of_one_line, of_the_board] = match line {
            Line::Row | Line::Column => [Self::SeesOnlyNeighbours, Self::AsksOnlyTheFirstLine],
            _ => [Self::StartsAtTheSquare, Self::AsksOnlyFromTheTopRow],
        };
        [
            Self::CountsOnePiece,
            Self::TakesTheCrossingLine,
            Self::SkipsTheLastSquare,
            of_one_line,
            Self::WantsExactlyTwo,
            of_the_board,
        ]
    }

    /// Its answer in the place of [`Line::has_threat_through`].
    pub fn has_threat_through(self, line: Line, board: &Board, (row, column): Square) -> bool {
        let mut squares = line.squares((row, column), board.size());
        if self == Self::SkipsTheLastSquare {
            squares.pop();
        } else if self == Self::StartsAtTheSquare {
            squares.retain(|other| other.0 >= row);
        }
        let is_occupied = |&(row, column): &Square| board.is_occupied(row, column);
        let pieces = squares.iter().filter(|square| is_occupied(square)).count();
        match self {
            Self::CountsOnePiece => pieces > 0,
            Self::WantsExactlyTwo => pieces == 2,
            Self::SeesOnlyNeighbours => squares.windows(2).any(|two| two.iter().all(is_occupied)),
            Self::TakesTheCrossingLine => match line {
                Line::Row => Line::Column.has_threat_through(board, (column, row)),
                Line::Column => Line::Row.has_threat_through(board, (column, row)),
                Line::Diagonal => Line::Antidiagonal.has_threat_through(board, (row, column)),
                Line::Antidiagonal => Line::Diagonal.has_threat_through(board, (row, column)),
            },
            _ => pieces > 1,
        }
    }

    /// Its answer in the place of [`Line::has_threat`].
    pub fn has_threat(self, line: Line, board: &Board) -> bool {
        let size = board.size();
        let asked = match self {
            Self::AsksOnlyTheFirstLine => size.min(1),
            Self::AsksOnlyFromTheTopRow => size,
            _ => size * size,
        };
        (0..asked).any(|index| self.has_threat_through(line, board, (index / size, index % size)))
    }
}
