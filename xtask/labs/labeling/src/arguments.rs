//! The command line.

use std::collections::BTreeSet;
use std::time::Duration;

use clap::{Args, Parser, ValueEnum};
use queens_labeling::report::Cost;
use queens_labeling::{MAX_SIZE, Strategy};

const MAX_BUDGET_SECONDS: f64 = 3600.0;

const EXAMPLES: &str = "\
Examples:
  cargo xtask labeling
  cargo xtask labeling --mine
  cargo xtask labeling --strategy leftfirst --strategy midfirst --chart nodes
  cargo xtask labeling --sizes 50,100,200 --budget 0.2 --format csv
  cargo xtask labeling --format svg > labeling.svg";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Compare four ways to pick the next queen, by the cost of a first solution
    #[command(after_help = EXAMPLES)]
    Labeling(Options),
}

#[derive(Args)]
pub struct Options {
    /// How many queens: 8, 4..=25 or 8,16,32; at most 200
    #[arg(long, default_value = "4..=25", value_parser = sizes, allow_hyphen_values = true)]
    pub sizes: BTreeSet<usize>,

    /// A strategy to run; may be given several times [default: all four]
    #[arg(long, value_name = "NAME")]
    strategy: Vec<Strategy>,

    /// The CPU time after which one search is stopped
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = budget, allow_hyphen_values = true)]
    pub budget: Duration,

    /// Search with your own exercises 11 to 14, not the built-in engine
    #[arg(long)]
    pub mine: bool,

    /// What the chart shows
    #[arg(long, value_name = "COST", default_value = "time")]
    pub chart: Cost,

    /// What to print
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// A table and a chart
    Text,
    /// A line for each search, with its solution
    Csv,
    /// The chart as an image
    Svg,
}

impl Options {
    /// The strategies to run, each once, in the order given.
    pub fn strategies(&self) -> Vec<Strategy> {
        let mut strategies = Vec::new();
        for &strategy in &self.strategy {
            if !strategies.contains(&strategy) {
                strategies.push(strategy);
            }
        }
        if strategies.is_empty() {
            Strategy::ALL.into()
        } else {
            strategies
        }
    }
}

// Clap quotes the value first, so each explanation starts a line of its own.

fn sizes(text: &str) -> Result<BTreeSet<usize>, String> {
    let mut sizes = BTreeSet::new();
    for part in text.split(',') {
        let (first, last) = if let Some((first, last)) = part.split_once("..=") {
            (size(first, 0)?, size(last, 0)?)
        } else if let Some((first, end)) = part.split_once("..") {
            (size(first, 0)?, size(end, 1)?)
        } else {
            (size(part, 0)?, size(part, 0)?)
        };
        if first > last {
            return Err("\n  this range is empty; put the smaller size first, as in 4..=25".into());
        }
        sizes.extend(first..=last);
    }
    Ok(sizes)
}

/// The size that is `less` below the number in the text.
fn size(text: &str, less: usize) -> Result<usize, String> {
    let size = text
        .trim()
        .parse()
        .ok()
        .and_then(|number: usize| number.checked_sub(less));
    size.filter(|size| (1..=MAX_SIZE).contains(size))
        .ok_or_else(|| {
            format!("\n  a size is a whole number from 1 to {MAX_SIZE}; try 8, 4..=25 or 8,16,32")
        })
}

fn budget(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_BUDGET_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!(
            "\n  a budget is a number of seconds, above 0 and at most {MAX_BUDGET_SECONDS}; try 0.5 or 10"
        )),
    }
}
