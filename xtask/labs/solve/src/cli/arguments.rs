//! The command line, and the limits on the size.

use std::num::{IntErrorKind, NonZeroUsize};

use clap::{Args, Parser, ValueEnum, value_parser};
use queens_solve::{Piece, Placements, count, rooks};

/// Printing a placement of this size already takes 200 MB.
const LARGEST_PLACED: usize = 10_000_000;

const EXAMPLES: &str = "\
Examples:
  cargo xtask solve 8                   draw one placement of 8 queens
  cargo xtask solve 16 --count          count them all
  cargo xtask solve 8 --unique          count turned and flipped copies once
  cargo xtask solve 6 --all             draw every placement
  cargo xtask solve 4 --rooks --count   the same questions, for rooks";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Find, list or count the placements of N queens or rooks
    #[command(after_help = format!("{EXAMPLES}\n\n{}", limits()))]
    Solve(Arguments),
}

#[derive(Args)]
pub struct Arguments {
    /// How many pieces, and squares along a side
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: String,
    /// Count the placements
    #[arg(long, conflicts_with = "all")]
    count: bool,
    /// Print every placement, as it is found
    #[arg(long)]
    all: bool,
    /// Count (or with --all, print) turns and flips once
    #[arg(long)]
    pub unique: bool,
    /// Place rooks, not queens
    #[arg(long)]
    rooks: bool,
    /// Threads to count with [default: one for each core]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// text or json
    #[arg(long, default_value = "text", hide_possible_values = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub enum Task {
    One,
    Count,
    All,
}

impl Arguments {
    pub fn task(&self) -> Task {
        if self.all {
            Task::All
        } else if self.count || self.unique {
            Task::Count
        } else {
            Task::One
        }
    }

    pub fn piece(&self) -> Piece {
        if self.rooks {
            Piece::Rook
        } else {
            Piece::Queen
        }
    }

    pub fn threads(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }

    /// The size, or what is wrong with it and what to do next.
    pub fn size(&self) -> Result<usize, String> {
        let (limit, task, reason) = self.limit();
        let text = &self.size;
        let cause = match text.parse::<usize>() {
            Ok(size) if size <= limit => return Ok(size),
            Err(error) if *error.kind() != IntErrorKind::PosOverflow => match text.parse::<f64>() {
                Ok(number) if number < 0.0 => format!("N cannot be negative, but it is {text}"),
                _ => format!("N must be a whole number, in digits alone, but it is {text:?}"),
            },
            _ => format!("N = {text} is too large for {task}\nnote: {reason}"),
        };
        Err(format!("{cause}\nhelp: give a size from 0 to {limit}"))
    }

    /// The largest size, what it is the limit of, and why there is one.
    fn limit(&self) -> (usize, &str, &str) {
        match (self.task(), self.piece()) {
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

fn limits() -> String {
    format!(
        "Largest N:\n  {LARGEST_PLACED} for one placement, {} for --all, \
         {} to count queens, {} rooks",
        Placements::MAX_SIZE,
        count::MAX_SIZE,
        rooks::MAX_SIZE,
    )
}
