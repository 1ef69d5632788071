//! `labeling` beside SWI-Prolog's clpfd, wherever Prolog takes over a second.
//!
//! Each side reports its own CPU time, from an empty board to the first solution,
//! so neither is charged for starting. It takes about three minutes.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::measure::{Target, in_turns, report};
use crate::process::output_of;

const PROLOG_MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/labeling.pl");

/// The size, the strategy, and the rounds that there is time for.
const ROWS: &[(usize, &str, usize)] = &[
    // Every cell of the default table that takes Prolog over a second.
    (18, "leftfirst", 3),
    (20, "leftfirst", 1),
    (22, "leftfirst", 1),
    (24, "leftfirst", 1),
    (25, "leftfirst", 3),
    (23, "midfirst", 3),
    // Larger boards: with much backtracking, and then with almost none.
    (27, "midfirst", 3),
    (85, "midfirst-ff", 1),
    (148, "leftfirst-ff", 1),
    (190, "midfirst-ff", 1),
    (170, "leftfirst-ff", 3),
    (200, "midfirst-ff", 3),
];

pub fn run() -> Result<()> {
    labeling(&["--help"]).context("cannot build the lab")?;
    let started = Instant::now();
    labeling(&[])?;
    report(
        "the default table",
        started.elapsed().as_secs_f64(),
        "s",
        Target::AtMost(10.0),
    );

    if Command::new("swipl").arg("--version").output().is_err() {
        println!("beside Prolog: SKIPPED, as swipl is missing (Debian: swi-prolog-nox)");
        return Ok(());
    }
    ROWS.iter()
        .try_for_each(|&(n, strategy, rounds)| compare(&n.to_string(), strategy, rounds))
}

fn compare(n: &str, strategy: &str, rounds: usize) -> Result<()> {
    let (_, solution) = ours(n, strategy)?;
    let if_it_agrees = |(seconds, found): (f64, String)| {
        ensure!(
            found == solution,
            "{strategy}, n = {n}: found {found}, not {solution}"
        );
        Ok(seconds)
    };
    let [ours, prolog] = in_turns(
        rounds,
        [&mut || if_it_agrees(ours(n, strategy)?), &mut || {
            if_it_agrees(prolog(n, strategy)?)
        }],
    )?;
    let row = format!(
        "{strategy} {n}, {:.3} ms beside {prolog:.2} s",
        ours * 1000.0
    );
    if prolog > 1.0 {
        report(&row, prolog / ours, "times faster", Target::AtLeast(3000.0));
    } else {
        println!(
            "{row}: {:.0} times faster (no target under a second)",
            prolog / ours
        );
    }
    Ok(())
}

/// The lab's CPU seconds and first solution.
fn ours(n: &str, strategy: &str) -> Result<(f64, String)> {
    let csv = labeling(&["--sizes", n, "--strategy", strategy, "--format", "csv"])?;
    let fields: Vec<_> = csv.lines().last().unwrap_or_default().split(',').collect();
    let [_, _, cpu_ms, _, solution] = fields[..] else {
        bail!("labeling printed {csv:?}")
    };
    Ok((cpu_ms.parse::<f64>()? / 1000.0, solution.into()))
}

/// Prolog's CPU seconds and first solution.
fn prolog(n: &str, strategy: &str) -> Result<(f64, String)> {
    let line = printed_by("swipl", &["-O", PROLOG_MODEL, n, strategy])?;
    let (seconds, solution) = line
        .trim()
        .split_once(' ')
        .context("swipl printed no solution")?;
    Ok((seconds.parse()?, solution.into()))
}

fn labeling(options: &[&str]) -> Result<String> {
    let run = [
        "run",
        "--quiet",
        "--release",
        "--package",
        "queens-labeling",
        "--",
        "labeling",
    ];
    printed_by(env!("CARGO"), &[&run, options].concat())
}

fn printed_by(program: &str, arguments: &[&str]) -> Result<String> {
    let here = env!("CARGO_MANIFEST_DIR");
    output_of(Command::new(program).args(arguments).current_dir(here))
}
