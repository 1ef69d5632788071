//! What a student's own tests call in the place of the student's threat functions.

use std::env;

use oracle::{Line, Square, Variation};
use protocol::VARIATION;
use queens::Board;

use crate::threats::refuse_if_forbidden;

/// The answer about one `square`'s line, or about the whole board. It is right, unless the
/// environment names a variation. `line` is an index into [`Line::ALL`].
#[track_caller]
pub fn answer(line: usize, board: &Board, square: Option<Square>) -> bool {
    let line = Line::ALL[line];
    // A graded program may not borrow an answer from here either.
    refuse_if_forbidden(&format!("has_{}_threat", line.name()));
    if let Some((row, column)) = square {
        // Panics with the usual message if the test asks about a square that is not there.
        board.is_occupied(row, column);
    }
    let index = env::var(VARIATION).ok().and_then(|text| text.parse().ok());
    match (
        index.map(|index: usize| Variation::all(line)[index]),
        square,
    ) {
        (None, Some(square)) => line.has_threat_through(board, square),
        (None, None) => line.has_threat(board),
        (Some(wrong), Some(square)) => wrong.has_threat_through(line, board, square),
        (Some(wrong), None) => wrong.has_threat(line, board),
    }
}
