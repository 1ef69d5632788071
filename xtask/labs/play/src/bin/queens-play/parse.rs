//! Reads squares from what people type.

use queens_play::Square;

/// How much of a bad word an error repeats.
const QUOTED_LENGTH: usize = 20;

/// Squares such as `0,1 2,0`. They may also be written as printed: `(0, 1)`.
pub fn squares(text: &str, size: usize) -> Result<Vec<Square>, String> {
    let text = text.replace(['(', ')'], " ");
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    parts
        .join(",")
        .split_whitespace()
        .map(|word| square(word, size))
        .collect()
}

fn square(word: &str, size: usize) -> Result<Square, String> {
    let square = word
        .split_once(',')
        .and_then(|(row, column)| Some(Square::new(row.parse().ok()?, column.parse().ok()?)));
    match (square, size) {
        (Some(square), _) if square.is_on_board(size) => Ok(square),
        (Some(square), 0) => Err(format!(
            "{square} is off the board\nA 0x0 board has no squares. Try a size of 4 or more."
        )),
        (Some(square), _) => Err(format!(
            "{square} is off the board\nRows and columns go from 0 to {}.",
            size - 1
        )),
        (None, _) => Err(format!(
            "{:?} is not a square\nWrite ROW,COLUMN, both from 0, and a space between \
             squares: 0,1 2,0",
            word.chars().take(QUOTED_LENGTH).collect::<String>()
        )),
    }
}
