//! `cargo xtask labeling`: runs the experiment, and prints each size as it is done.

mod arguments;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use course::Course;
use grader::Grader;
use queens_labeling::{Answers, BuiltIn, Engine, measure, report};
use term::progress::StatusLine;
use term::{Arguments, Command, Exit};

use crate::arguments::{Format, Options, USAGE};

const CHART_WIDTH: usize = 80;
const CHART_HEIGHT: usize = 18;

fn main() -> ExitCode {
    term::dispatch(
        &[Command {
            name: "labeling",
            usage: USAGE,
            run,
        }],
        str::to_string,
    )
}

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    term::allow_closed_pipe(if options.mine {
        supervisor::signals::exit_on_termination()?;
        let grader = Grader::new(Course::find()?)?;
        experiment(&options, &mut Answers::read(&grader)?.build()?)
    } else {
        experiment(&options, &mut BuiltIn)
    })
}

fn experiment(options: &Options, engine: &mut dyn Engine) -> Result<Exit> {
    let (mut out, strategies) = (io::stdout().lock(), &options.strategies);
    term::enable_colour();
    match options.format {
        Format::Text => writeln!(out, "{}", report::table_header(strategies))?,
        Format::Csv => writeln!(out, "{}", report::CSV_HEADER)?,
        Format::Svg => {}
    }

    // An image is printed all at once, so until then this shows that work goes on.
    let mut status = StatusLine::default();
    let mut measurements = Vec::new();
    for &n in &options.sizes {
        let row = strategies
            .iter()
            .map(|&strategy| measure(engine, n, strategy, options.budget));
        let row = row.collect::<Result<Vec<_>>>()?;
        match options.format {
            Format::Text => writeln!(out, "{}", report::table_line(n, &row))?,
            Format::Csv => {
                for measurement in &row {
                    writeln!(out, "{}", report::csv_line(measurement))?;
                }
            }
            Format::Svg => status.show_on_terminal(&format!("measured n = {n}")),
        }
        measurements.extend(row);
    }

    drop(status);
    let chart = report::chart(&measurements, strategies, options.chart);
    match options.format {
        Format::Text => {
            writeln!(out, "\n{}", report::table_notes(&measurements))?;
            write!(out, "{}", chart.to_terminal(CHART_WIDTH, CHART_HEIGHT))?;
        }
        Format::Csv => {}
        Format::Svg => write!(out, "{}", chart.to_svg())?,
    }
    out.flush()?;
    Ok(Exit::Success)
}
