//! The command line.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use queens_labeling::report::Cost;
use queens_labeling::{MAX_SIZE, Strategy};
use term::Arguments;

const BUDGETS: RangeInclusive<Duration> = Duration::from_nanos(1)..=Duration::from_secs(3600);

pub const USAGE: &str = "\
Compares four ways to pick the next queen, by the cost of a first solution.

Usage: cargo xtask labeling [OPTIONS]

  cargo xtask labeling --strategy leftfirst --strategy midfirst --chart nodes
  cargo xtask labeling --sizes 50,100,200 --budget 0.2 --format csv
  cargo xtask labeling --format svg > labeling.svg

Options:
  --sizes SIZES      8, 4..=25 or 8,16,32; at most 200 (default: 4..=25)
  --strategy NAME    one to run; may be given several times (default: all)
                       leftfirst      the variables from left to right
                       midfirst       the variables from the middle outwards
                       leftfirst-ff   the smallest domain; on a tie, leftfirst
                       midfirst-ff    the smallest domain; on a tie, midfirst
  --budget SECONDS   the CPU time after which a search is stopped (default: 1)
  --mine             search with your own exercises 11 to 14
  --chart COST       time, or nodes, which are the same on every machine
  --format FORMAT    text, csv (with each solution) or svg (the chart)";

pub struct Options {
    pub sizes: BTreeSet<usize>,
    /// Each once, in the order given.
    pub strategies: Vec<Strategy>,
    pub budget: Duration,
    pub mine: bool,
    pub chart: Cost,
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Csv,
    Svg,
}

const FORMATS: [(&str, Format); 3] = [
    ("text", Format::Text),
    ("csv", Format::Csv),
    ("svg", Format::Svg),
];
const COSTS: [(&str, Cost); 2] = [("time", Cost::Time), ("nodes", Cost::Nodes)];

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options {
            sizes: (4..=25).collect(),
            strategies: Vec::new(),
            budget: Duration::from_secs(1),
            mine: false,
            chart: Cost::Time,
            format: Format::Text,
        };
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--sizes" => options.sizes = arguments.parsed(sizes)?,
                "--strategy" => {
                    let strategy = arguments.choice(&Strategy::ALL.map(|one| (one.name(), one)))?;
                    if !options.strategies.contains(&strategy) {
                        options.strategies.push(strategy);
                    }
                }
                "--budget" => options.budget = arguments.seconds(BUDGETS)?,
                "--mine" => options.mine = true,
                "--chart" => options.chart = arguments.choice(&COSTS)?,
                "--format" => options.format = arguments.choice(&FORMATS)?,
                _ => return Err(arguments.unknown_option()),
            }
        }
        arguments.finish()?;
        if options.strategies.is_empty() {
            options.strategies = Strategy::ALL.into();
        }
        Ok(options)
    }
}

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
            return Err("Put the smaller size first, as in 4..=25".into());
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
            format!("Give whole numbers from 1 to {MAX_SIZE}, as in 8, 4..=25 or 8,16,32")
        })
}
