//! One placement as text.

use std::io::{self, Write};

use queens_solve::Piece;

/// The largest board that fits in 80 columns.
const LARGEST_DRAWN: usize = 38;

/// Draws the board, or lists its pieces if it is too wide.
pub fn draw(out: &mut impl Write, piece: Piece, placement: &[usize]) -> io::Result<()> {
    let size = placement.len();
    if size == 0 {
        return writeln!(out, "The empty board.");
    }
    if size > LARGEST_DRAWN {
        writeln!(out, "Too wide to draw, so here is each (row, column):")?;
        let mut squares = placement.iter().enumerate();
        return squares.try_for_each(|square| writeln!(out, "{square:?}"));
    }
    let letter = match piece {
        Piece::Queen => 'Q',
        Piece::Rook => 'R',
    };
    // Column numbers read downwards, so that a square stays two characters wide.
    if size > 10 {
        let tens = (0..size).map(|column| if column < 10 { ' ' } else { digit(column / 10) });
        line(out, "", tens)?;
    }
    line(out, "", (0..size).map(digit))?;
    for (row, &occupied) in placement.iter().enumerate() {
        let squares = (0..size).map(|column| if column == occupied { letter } else { '.' });
        line(out, &row.to_string(), squares)?;
    }
    Ok(())
}

fn digit(number: usize) -> char {
    char::from(b'0' + (number % 10) as u8)
}

fn line(out: &mut impl Write, label: &str, cells: impl Iterator<Item = char>) -> io::Result<()> {
    let cells: String = cells.flat_map(|cell| [' ', cell]).collect();
    writeln!(out, "{label:>3}{cells}")
}
