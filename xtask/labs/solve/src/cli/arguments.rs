//! The command line, and the limits on the size.

use std::num::{IntErrorKind, NonZeroUsize};

use anyhow::{Result, bail, ensure};
use queens_solve::{Piece, Placements, count, rooks};
use term::Arguments;

/// Printing a placement of this size already takes 200 MB.
const LARGEST_PLACED: usize = 10_000_000;

pub const USAGE: &str = "\
Finds, lists or counts the placements of N queens or rooks.

Usage: cargo xtask solve N [OPTIONS]

  cargo xtask solve 8                   draw one placement of 8 queens
  cargo xtask solve 16 --count          count them all
  cargo xtask solve 4 --rooks --count   the same questions, for rooks

Options:
  --count           count the placements
  --all             print every placement, as it is found
  --unique          count (or with --all, print) turns and flips once
  --rooks           place rooks, not queens
  --threads T       threads to count with (default: one for each core)
  --format FORMAT   text or json

Largest N:
  10000000 for one placement, 32 for --all, 22 to count queens, 34 rooks";

pub struct Options {
    pub size: usize,
    pub task: Task,
    pub piece: Piece,
    pub unique: bool,
    pub threads: Option<NonZeroUsize>,
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
}

const FORMATS: [(&str, Format); 2] = [("text", Format::Text), ("json", Format::Json)];

#[derive(Clone, Copy)]
pub enum Task {
    One,
    Count,
    All,
}

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options {
            size: 0,
            task: Task::One,
            piece: Piece::Queen,
            unique: false,
            threads: None,
            format: Format::Text,
        };
        let (mut count, mut all) = (false, false);
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--count" => count = true,
                "--all" => all = true,
                "--unique" => options.unique = true,
                "--rooks" => options.piece = Piece::Rook,
                "--threads" => options.threads = NonZeroUsize::new(arguments.number(1..=1024)?),
                "--format" => options.format = arguments.choice(&FORMATS)?,
                _ => return Err(arguments.unknown_option()),
            }
        }
        ensure!(
            !(count && all),
            "--count cannot be used with --all. Give only one"
        );
        if all {
            options.task = Task::All;
        } else if count || options.unique {
            options.task = Task::Count;
        }
        options.size = options.parse_size(&arguments.exactly_one("size")?)?;
        Ok(options)
    }

    /// The size, or what is wrong with it and what to do next.
    fn parse_size(&self, text: &str) -> Result<usize> {
        let (limit, task, reason) = self.limit();
        let cause = match text.parse::<usize>() {
            Ok(size) if size <= limit => return Ok(size),
            Err(error) if *error.kind() != IntErrorKind::PosOverflow => match text.parse::<f64>() {
                Ok(number) if number < 0.0 => format!("N cannot be negative, but it is {text}"),
                _ => format!("N must be a whole number, in digits alone, but it is {text:?}"),
            },
            _ => format!("N = {text} is too large for {task}\nnote: {reason}"),
        };
        bail!("{cause}\nhelp: give a size from 0 to {limit}")
    }

    /// The largest size, what it is the limit of, and why there is one.
    fn limit(&self) -> (usize, &str, &str) {
        match (self.task, self.piece) {
            (Task::One, _) => (
                LARGEST_PLACED,
                "one placement",
                "the answer would fill hundreds of megabytes",
            ),
            (Task::All, _) => (
                Placements::MAX_SIZE,
                "--all",
                "the list would never end; without --all you get one placement",
            ),
            (Task::Count, Piece::Queen) => (
                count::MAX_SIZE,
                "counting queens",
                "each size takes about 8 times the last, and the largest takes hours",
            ),
            (Task::Count, Piece::Rook) => (
                rooks::MAX_SIZE,
                "counting rooks",
                "the count is N factorial, which would not fit in 128 bits",
            ),
        }
    }
}
