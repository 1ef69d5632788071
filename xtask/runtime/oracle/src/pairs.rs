//! Threats, found by looking at every pair of pieces.

use queens::Board;

/// A square, as `(row, column)`.
pub type Square = (usize, usize);

/// One of the four directions in which pieces attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// `-`
    Row,
    /// `|`
    Column,
    /// `\`
    Diagonal,
    /// `/`
    Antidiagonal,
}

impl Line {
    /// All four, in the order of the exercises.
    pub const ALL: [Line; 4] = [Line::Row, Line::Column, Line::Diagonal, Line::Antidiagonal];

    /// Its name in the course's glossary.
    pub fn name(self) -> &'static str {
        match self {
            Line::Row => "row",
            Line::Column => "column",
            Line::Diagonal => "diagonal",
            Line::Antidiagonal => "antidiagonal",
        }
    }

    /// Does one line of this direction pass through both squares?
    pub fn joins(self, a: Square, b: Square) -> bool {
        let (down, right) = match self {
            Line::Row => (0, 1),
            Line::Column => (1, 0),
            Line::Diagonal => (1, 1),
            Line::Antidiagonal => (1, -1),
        };
        // Two steps are parallel when their cross product is zero.
        (b.0 as isize - a.0 as isize) * right == (b.1 as isize - a.1 as isize) * down
    }

    /// The squares of the line through `square`, in reading order.
    pub fn squares(self, square: Square, size: usize) -> Vec<Square> {
        let all = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
        all.filter(|&other| self.joins(square, other)).collect()
    }

    /// The first two pieces that share a line of this direction: any such line,
    /// or only the one `through` a square.
    pub fn attacking_pair(self, board: &Board, through: Option<Square>) -> Option<[Square; 2]> {
        let pieces: Vec<Square> = board.pieces().collect();
        for (index, &a) in pieces.iter().enumerate() {
            if through.is_none_or(|square| self.joins(square, a))
                && let Some(&b) = pieces[index + 1..].iter().find(|&&b| self.joins(a, b))
            {
                return Some([a, b]);
            }
        }
        None
    }

    /// Do two pieces share the line through this square?
    pub fn has_threat_through(self, board: &Board, square: Square) -> bool {
        self.attacking_pair(board, Some(square)).is_some()
    }

    /// Do two pieces share any line of this direction?
    pub fn has_threat(self, board: &Board) -> bool {
        self.attacking_pair(board, None).is_some()
    }
}
