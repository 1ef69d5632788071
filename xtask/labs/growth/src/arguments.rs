//! The command line.

use std::time::Duration;

use clap::{Args, Parser, ValueEnum, value_parser};

use crate::subject::LARGEST_SIZE;

const EXAMPLES: &str = "\
Examples:
  cargo xtask growth 3
  cargo xtask growth count_queens --budget 30 --chart time
  cargo xtask growth 8 --up-to 10 --format csv
  cargo xtask growth 8 --format svg > growth.svg";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Measure how the cost of your function grows with the board
    #[command(after_help = EXAMPLES)]
    Growth(Options),
}

#[derive(Args)]
pub struct Options {
    /// Its number or name
    pub exercise: String,

    /// CPU time for all sizes of one function
    #[arg(long, value_name = "SECONDS", default_value = "3")]
    #[arg(value_parser = budget, allow_hyphen_values = true)]
    pub budget: Duration,

    /// The largest size to try
    #[arg(long, value_name = "N", default_value_t = LARGEST_SIZE, allow_hyphen_values = true)]
    #[arg(value_parser = value_parser!(u16).range(2..=i64::from(LARGEST_SIZE)))]
    pub up_to: u16,

    /// Chart calls or time [default: calls, if all make some]
    #[arg(long, value_name = "COST", hide_possible_values = true)]
    pub chart: Option<Cost>,

    /// Print text, csv or svg
    #[arg(long, default_value = "text", hide_possible_values = true)]
    pub format: Format,
}

/// A way to measure work.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Cost {
    Calls,
    Time,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Svg,
}

fn budget(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|s| (0.1..=3600.0).contains(s));
    (seconds.map(Duration::from_secs_f64)).ok_or("give a number of seconds from 0.1 to 3600")
}
