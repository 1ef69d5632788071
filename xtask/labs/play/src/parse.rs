//! Reads sizes and squares from what people type.

use std::time::Duration;

use queens_diagram::{Search, Square};

/// How much of a bad word an error repeats.
const QUOTED_LENGTH: usize = 20;

pub fn size(text: &str) -> Result<usize, String> {
    let largest = Search::MAX_SIZE;
    (text.parse().ok())
        .filter(|&size| size <= largest)
        .ok_or_else(|| format!("give a whole number from 0 to {largest}"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    (text.parse().ok())
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a time such as 5 or 0.5")
}

/// Squares such as `0,1 2,0`. They may also be written as printed: `(0, 1)`.
pub fn squares(text: &str, size: usize) -> Result<Vec<Square>, String> {
    let text = text.replace(['(', ')'], " ");
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    (parts.join(",").split_whitespace())
        .map(|word| square(word, size))
        .collect()
}

fn square(word: &str, size: usize) -> Result<Square, String> {
    let square = (word.split_once(','))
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
            "{:?} is not a square\nWrite ROW,COLUMN, both from 0, and a space between squares: 0,1 2,0",
            word.chars().take(QUOTED_LENGTH).collect::<String>()
        )),
    }
}
