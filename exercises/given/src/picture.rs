//! Boards as text: printing one, and reading one as people type it.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};
use std::str::FromStr;

use crate::Board;

/// One line for each row: `Q` for a piece, `.` for an empty square.
impl Display for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut rows = vec![vec!['.'; self.size()]; self.size()];
        for (row, column) in self.pieces() {
            rows[row][column] = 'Q';
        }
        let lines: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// `{:?}` keeps to one line, and `{:#?}` (which `dbg!` uses) draws the rows.
impl Debug for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let picture = self.to_string();
        let rows = if f.alternate() {
            picture
        } else {
            picture.replace('\n', "/")
        };
        f.debug_tuple("Board")
            .field(&format_args!("{rows}"))
            .finish()
    }
}

/// Why some text is not a picture of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoardError(String);

impl Display for ParseBoardError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ParseBoardError {}

/// Rows are split by `/` or line breaks or, if there are none, by spaces.
/// A piece is `Q`, `R` (in either case) or `1`; an empty square is `.`, `0`, `_` or `-`.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(picture: &str) -> Result<Board, ParseBoardError> {
        let rows = split_rows(picture.trim());
        let size = rows.len();
        let usual = usual_length(&rows);
        if let Some(row) = rows.iter().position(|squares| squares.len() != usual) {
            let length = rows[row].len();
            return Err(ParseBoardError(format!(
                "row {row} has length {length}, but it needs length {usual} like the others \
                 (rows count from 0)"
            )));
        }
        if usual != size {
            return Err(ParseBoardError(format!(
                "this is {size}×{usual}, but a board is square: give as many rows as row 0 \
                 has squares"
            )));
        }
        let mut board = Board::new(size);
        for (row, squares) in rows.iter().enumerate() {
            for (column, square) in squares.iter().enumerate() {
                match square {
                    'Q' | 'q' | 'R' | 'r' | '1' => board.place(row, column),
                    '.' | '0' | '_' | '-' => {}
                    other => {
                        return Err(ParseBoardError(format!(
                            "row {row} has {other:?} in column {column}: write Q for a piece \
                             and . for an empty square"
                        )));
                    }
                }
            }
        }
        Ok(board)
    }
}

fn split_rows(picture: &str) -> Vec<Vec<char>> {
    let row_ends = ['/', '\n', '\r'];
    let separators: &[char] = if picture.contains(row_ends) {
        &row_ends
    } else {
        &[' ', '\t']
    };
    picture
        .split(separators)
        .map(|row| row.chars().filter(|c| !c.is_whitespace()).collect())
        .filter(|squares: &Vec<char>| !squares.is_empty())
        .collect()
}

/// The length that the rows were meant to have, so that the odd one gets the blame.
fn usual_length(rows: &[Vec<char>]) -> usize {
    if rows.iter().any(|squares| squares.len() == rows.len()) {
        rows.len()
    } else {
        rows.first().map_or(0, Vec::len)
    }
}

#[cfg(test)]
mod tests;
