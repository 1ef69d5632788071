//! Measurements as a table, as CSV and as a chart.

use chart::{Chart, Point, Series};

use crate::{Measurement, Outcome, Strategy};

/// The first line of the CSV.
pub const CSV_HEADER: &str = "n,strategy,cpu_ms,nodes,solution";

/// One line of the CSV.
pub fn csv_line(measurement: &Measurement) -> String {
    let Measurement {
        n,
        strategy,
        outcome,
        nodes,
        cpu_ms,
    } = measurement;
    let solution = match outcome {
        Outcome::Solved(values) => values
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(" "),
        Outcome::NoSolution => "no solution".into(),
        Outcome::PastBudget => "past budget".into(),
    };
    format!("{n},{strategy},{cpu_ms:.6},{nodes},{solution}")
}

/// The two lines above the table, which has a pair of columns for each strategy.
pub fn table_header(strategies: &[Strategy]) -> String {
    let names: String = strategies
        .iter()
        .map(|name| format!(" {name:>18}"))
        .collect();
    let units = table_cell("CPU ms", "nodes").repeat(strategies.len());
    format!("   {names}\n  n{units}")
}

/// The table's line for one size.
pub fn table_line(n: usize, measurements: &[Measurement]) -> String {
    let cell = |measurement: &Measurement| {
        let mark = if measurement.outcome == Outcome::PastBudget {
            ">"
        } else {
            ""
        };
        let time = three_digits(measurement.cpu_ms);
        table_cell(
            &format!("{mark}{time}"),
            &format!("{mark}{}", measurement.nodes),
        )
    };
    format!(
        "{n:>3}{}",
        measurements.iter().map(cell).collect::<String>()
    )
}

/// What the reader needs below the table.
pub fn table_notes(measurements: &[Measurement]) -> String {
    let any = |outcome| {
        measurements
            .iter()
            .any(|measurement| measurement.outcome == outcome)
    };
    let mut notes = String::from("A node is one value tried for one variable.\n");
    if any(Outcome::NoSolution) {
        notes += "Where there is no solution, the cost is that of finding this out.\n";
    }
    if any(Outcome::PastBudget) {
        notes += "> marks a search stopped past its budget. Allow it more with --budget SECONDS.\n";
    }
    notes
}

fn table_cell(time: &str, nodes: &str) -> String {
    format!(" {time:>7} {nodes:>10}")
}

fn three_digits(ms: f64) -> String {
    let decimals = (2.0 - ms.log10().floor()).clamp(0.0, 5.0) as usize;
    format!("{ms:.decimals$}")
}

/// What a chart shows.
#[derive(Clone, Copy, Debug)]
pub enum Cost {
    /// CPU time
    Time,
    /// Values tried, the same on every machine
    Nodes,
}

/// The cost against the size, with a series for each strategy.
pub fn chart(measurements: &[Measurement], strategies: &[Strategy], cost: Cost) -> Chart {
    let (name, unit, of): (_, _, fn(&Measurement) -> f64) = match cost {
        Cost::Time => ("CPU time", "ms", |measurement| measurement.cpu_ms),
        Cost::Nodes => ("Nodes", "nodes", |measurement| measurement.nodes as f64),
    };
    let point = |measurement: &Measurement| Point {
        x: measurement.n as f64,
        y: of(measurement),
        past_budget: measurement.outcome == Outcome::PastBudget,
    };
    let series = |&strategy: &Strategy| Series {
        name: strategy.to_string(),
        points: measurements
            .iter()
            .filter(|measurement| measurement.strategy == strategy)
            .map(point)
            .collect(),
    };
    Chart {
        title: format!("{name} to the first solution"),
        x_label: "queens".into(),
        y_label: unit.into(),
        series: strategies.iter().map(series).collect(),
    }
}
