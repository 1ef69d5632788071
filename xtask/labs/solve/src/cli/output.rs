//! The three kinds of answer, as text or JSON.
//!
//! The JSON holds only numbers and fixed words, and is written as it is found.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use queens_solve::Piece;

use super::arguments::Format;
use super::drawing::draw;

/// A fast stream is written in blocks, and a slow one placement by placement.
const FLUSH_EVERY: Duration = Duration::from_millis(1);

/// Where the answer goes, and the question that it answers.
pub struct Output<W> {
    pub out: W,
    pub format: Format,
    pub size: usize,
    pub piece: Piece,
    pub unique: bool,
}

impl<W: Write> Output<W> {
    pub fn one(&mut self, placement: Option<&[usize]>) -> io::Result<()> {
        match (self.format, placement) {
            (Format::Text, Some(placement)) => draw(&mut self.out, self.piece, placement),
            (Format::Text, None) => self.sentence(0),
            (Format::Json, _) => {
                self.open_json("pieces")?;
                match placement {
                    Some(placement) => self.json_pieces(placement)?,
                    None => write!(self.out, "null")?,
                }
                writeln!(self.out, "}}")
            }
        }
    }

    pub fn count(&mut self, count: u128) -> io::Result<()> {
        match self.format {
            Format::Text => self.sentence(count),
            Format::Json => {
                self.open_json("count")?;
                writeln!(self.out, "{count}}}")
            }
        }
    }

    pub fn all(&mut self, placements: impl Iterator<Item = Vec<usize>>) -> io::Result<()> {
        if self.format == Format::Json {
            self.open_json("placements")?;
            write!(self.out, "[")?;
        }
        let (mut count, mut flushed) = (0, Instant::now());
        for placement in placements {
            count += 1;
            self.list_entry(count, &placement)?;
            if flushed.elapsed() >= FLUSH_EVERY {
                self.out.flush()?;
                flushed = Instant::now();
            }
        }
        match self.format {
            Format::Text => self.sentence(count),
            Format::Json => writeln!(self.out, "\n],\"count\":{count}}}"),
        }
    }

    fn list_entry(&mut self, number: u128, placement: &[usize]) -> io::Result<()> {
        match self.format {
            Format::Text => {
                writeln!(self.out, "Placement {number}")?;
                draw(&mut self.out, self.piece, placement)?;
                writeln!(self.out)
            }
            Format::Json => {
                writeln!(self.out, "{}", if number == 1 { "" } else { "," })?;
                self.json_pieces(placement)
            }
        }
    }

    fn sentence(&mut self, count: u128) -> io::Result<()> {
        let (size, piece) = (self.size, self.piece_name());
        let ways = if count == 1 { "way" } else { "ways" };
        let plural = if size == 1 { "" } else { "s" };
        writeln!(self.out, "{count} {ways} to place {size} {piece}{plural}")?;
        if self.unique {
            writeln!(self.out, "(turned and flipped copies count as one)")?;
        }
        Ok(())
    }

    /// Starts the document, up to the value of the field that holds the answer.
    fn open_json(&mut self, answer: &str) -> io::Result<()> {
        write!(self.out, r#"{{"version":1,"size":{},"#, self.size)?;
        if self.piece != Piece::Queen {
            write!(self.out, r#""piece":"{}","#, self.piece_name())?;
        }
        if self.unique {
            write!(self.out, r#""unique":true,"#)?;
        }
        write!(self.out, r#""{answer}":"#)
    }

    fn json_pieces(&mut self, placement: &[usize]) -> io::Result<()> {
        write!(self.out, "[")?;
        for (row, column) in placement.iter().enumerate() {
            let comma = if row == 0 { "" } else { "," };
            write!(self.out, "{comma}[{row},{column}]")?;
        }
        write!(self.out, "]")
    }

    fn piece_name(&self) -> &'static str {
        match self.piece {
            Piece::Queen => "queen",
            Piece::Rook => "rook",
        }
    }
}
