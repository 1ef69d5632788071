//! Names for lines and squares.

use oracle::{Line, Square};
use term::text::listed;

const MOST_NAMED: usize = 4;

/// Such as "a row".
pub(crate) fn a_line(line: Line) -> &'static str {
    match line {
        Line::Row => "a row",
        Line::Column => "a column",
        Line::Diagonal => "a diagonal (\\)",
        Line::Antidiagonal => "an antidiagonal (/)",
    }
}

/// Such as "row 2", or "the diagonal through (0, 1)".
pub(crate) fn line_through(line: Line, square: Square) -> String {
    match line {
        Line::Row => format!("row {}", square.0),
        Line::Column => format!("column {}", square.1),
        Line::Diagonal | Line::Antidiagonal => format!("the {} through {square:?}", line.name()),
    }
}

/// What a stand-in was asked about: one line, or every line of its direction.
pub fn asked_about(line: Line, through: Option<Square>) -> String {
    match through {
        Some(square) => line_through(line, square),
        None => format!("all {}s", line.name()),
    }
}

/// Such as "(0, 0), (1, 1) and 5 more".
pub(super) fn squares(squares: &[Square]) -> String {
    let first = squares
        .iter()
        .take(MOST_NAMED)
        .map(|square| format!("{square:?}"));
    let more = squares.len().saturating_sub(MOST_NAMED);
    listed(first.chain((more > 0).then(|| format!("{more} more"))))
}
