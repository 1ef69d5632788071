//! Names for lines and squares.

use oracle::{Line, Square};
use term::text::listed;

const MAX_NAMED: usize = 4;

/// Such as "a row".
pub fn a_line(line: Line) -> &'static str {
    match line {
        Line::Row => "a row",
        Line::Column => "a column",
        Line::Diagonal => "a diagonal (\\)",
        Line::Antidiagonal => "an antidiagonal (/)",
    }
}

/// Such as "row 2", or "the diagonal through (0, 1)".
pub fn line_through(line: Line, square: Square) -> String {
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
        None => format!("the {}s", line.name()),
    }
}

/// Such as "(0, 0), (1, 1) and 5 more".
pub fn squares(squares: &[Square]) -> String {
    first_few(squares.iter().map(|square| format!("{square:?}")).collect())
}

/// Such as "0, 1, 2, 3 and 5 more".
pub fn first_few(mut items: Vec<String>) -> String {
    if items.len() > MAX_NAMED + 1 {
        let more = items.split_off(MAX_NAMED).len();
        items.push(format!("{more} more"));
    }
    listed(items)
}
