//! `cargo xtask labeling`: runs the experiment, and prints each size as it is done.

mod arguments;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use course::Course;
use grader::{Grader, view};
use queens_labeling::{Answers, BuiltIn, Engine, measure, report};

use arguments::{Command, Format, Options};

const CHART_WIDTH: usize = 80;
const CHART_HEIGHT: usize = 18;

fn main() -> ExitCode {
    let Command::Labeling(options) = Command::parse();
    let out = &mut io::stdout().lock();
    let result = match options.mine {
        true => run_mine(&options, out),
        false => run(&options, &mut BuiltIn, out),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => view::refuse(&error),
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn run_mine(options: &Options, out: &mut impl Write) -> Result<()> {
    let grader = Grader::new(Course::find()?)?;
    run(options, &mut Answers::read(&grader)?.build()?, out)
}

fn run(options: &Options, engine: &mut dyn Engine, out: &mut impl Write) -> Result<()> {
    let strategies = options.strategies();
    match options.format {
        Format::Text => writeln!(out, "{}", report::table_header(&strategies))?,
        Format::Csv => writeln!(out, "{}", report::CSV_HEADER)?,
        Format::Svg => {}
    }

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
            Format::Svg => show_progress(&format!("measured n = {n}")),
        }
        measurements.extend(row);
    }

    let chart = report::chart(&measurements, &strategies, options.chart);
    match options.format {
        Format::Text => {
            writeln!(out, "\n{}", report::table_notes(&measurements))?;
            write!(out, "{}", chart.to_terminal(CHART_WIDTH, CHART_HEIGHT))?;
        }
        Format::Csv => {}
        Format::Svg => {
            show_progress("");
            write!(out, "{}", chart.to_svg())?;
        }
    }
    Ok(out.flush()?)
}

/// An image is printed all at once, so until then one line shows that work goes on.
fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        eprint!("{line:20}\r");
    }
}
