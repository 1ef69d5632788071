//! A partly filled board as bit masks, and where a search should branch on it.

use crate::square::{Square, all_lines, ones};

/// One bit of a `u64` for each column.
pub(crate) const MAX_SIZE: usize = u64::BITS as usize;

#[derive(Clone)]
pub(crate) struct Partial {
    empty_rows: u64,
    empty_columns: u64,
    /// For each empty row, the columns where its queen may still go.
    open: [u64; MAX_SIZE],
}

/// A row or column that still needs a queen, with a mask of her choices along it.
#[derive(Clone, Copy)]
pub(crate) enum Line {
    Row { row: usize, columns: u64 },
    Column { column: usize, rows: u64 },
}

impl Line {
    /// The choices, starting `turn` places along the line and wrapping round.
    pub fn squares(self, turn: u32) -> impl Iterator<Item = Square> {
        let (Line::Row { columns: mask, .. } | Line::Column { rows: mask, .. }) = self;
        ones(mask.rotate_right(turn)).map(move |turned| {
            let position = (turned + turn as usize) % MAX_SIZE;
            match self {
                Line::Row { row, .. } => Square::new(row, position),
                Line::Column { column, .. } => Square::new(position, column),
            }
        })
    }
}

impl Partial {
    pub fn new(size: usize) -> Partial {
        Partial {
            empty_rows: all_lines(size),
            empty_columns: all_lines(size),
            open: [all_lines(size); MAX_SIZE],
        }
    }

    /// This board with one more queen.
    pub fn with(&self, queen: Square) -> Partial {
        let column = 1 << queen.column;
        let mut next = self.clone();
        next.empty_rows &= !(1 << queen.row);
        next.empty_columns &= !column;
        for row in ones(next.empty_rows) {
            let distance = row.abs_diff(queen.row);
            next.open[row] &= !(column | column << distance | column >> distance);
        }
        next
    }

    pub fn rule_out(&mut self, square: Square) {
        self.open[square.row] &= !(1 << square.column);
    }

    /// The empty line with the fewest choices, since it fails soonest. `None` on a full board.
    pub fn tightest_line(&self) -> Option<Line> {
        let row = ones(self.empty_rows).min_by_key(|&row| self.open[row].count_ones())?;
        let columns = self.open[row];

        // Counts every column at once: `more_than[k]` has those with over k choices.
        let mut more_than = [0; 4];
        for open in ones(self.empty_rows).map(|row| self.open[row]) {
            for k in (1..more_than.len()).rev() {
                more_than[k] |= more_than[k - 1] & open;
            }
            more_than[0] |= open;
        }
        let tighter_column = more_than
            .iter()
            .take(columns.count_ones() as usize)
            .find_map(|roomy| ones(self.empty_columns & !roomy).next());

        Some(match tighter_column {
            Some(column) => Line::Column {
                column,
                rows: ones(self.empty_rows)
                    .map(|row| (self.open[row] >> column & 1) << row)
                    .sum(),
            },
            None => Line::Row { row, columns },
        })
    }
}
