//! The command line.

use std::time::Duration;

use anyhow::Result;
use term::Arguments;

use super::subject::LARGEST_SIZE;

pub const USAGE: &str = "\
Measures how the cost of your function grows with the board.

Usage: cargo xtask growth EXERCISE [OPTIONS]

  cargo xtask growth 3
  cargo xtask growth count_queens --budget 30 --chart time
  cargo xtask growth 8 --up-to 10 --format csv
  cargo xtask growth 8 --format svg > growth.svg

Options:
  --budget SECONDS   CPU time for all sizes of one function [default: 3]
  --up-to N          the largest size to try [default: 256]
  --chart COST       calls or time [default: calls, if all make some]
  --format FORMAT    text, csv or svg";

pub struct Options {
    pub exercise: String,
    pub budget: Duration,
    pub up_to: usize,
    pub chart: Option<Cost>,
    pub format: Format,
}

/// A way to measure work.
#[derive(Clone, Copy, PartialEq)]
pub enum Cost {
    Calls,
    Time,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Csv,
    Svg,
}

const COSTS: [(&str, Cost); 2] = [("calls", Cost::Calls), ("time", Cost::Time)];
const FORMATS: [(&str, Format); 3] = [
    ("text", Format::Text),
    ("csv", Format::Csv),
    ("svg", Format::Svg),
];

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options {
            exercise: String::new(),
            budget: Duration::from_secs(3),
            up_to: LARGEST_SIZE,
            chart: None,
            format: Format::Text,
        };
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--budget" => {
                    options.budget = arguments
                        .seconds(Duration::from_millis(100)..=Duration::from_secs(3600))?;
                }
                "--up-to" => options.up_to = arguments.number(2..=LARGEST_SIZE)?,
                "--chart" => options.chart = Some(arguments.choice(&COSTS)?),
                "--format" => options.format = arguments.choice(&FORMATS)?,
                _ => return Err(arguments.unknown_option()),
            }
        }
        options.exercise = arguments.exactly_one("exercise")?;
        Ok(options)
    }
}
