//! Timing one search well enough to compare it with another.

use std::time::Duration;

use anyhow::Result;

use crate::{Engine, Outcome, Run, Strategy, Trial};

const MIN_RUNS: u32 = 3;
/// Only an engine whose clock stands still gets this far.
const MAX_RUNS: u32 = 1 << 20;
/// Windows counts CPU time in steps of about 16 ms.
const LONG_ENOUGH_TO_TIME: Duration = Duration::from_millis(if cfg!(windows) { 40 } else { 10 });
/// A search that kept its budget once should not lose it to noise when it is repeated.
const SLACK_FOR_REPEATS: u32 = 4;

/// One cell of the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    /// How many queens.
    pub n: usize,
    /// How the next variable was picked.
    pub strategy: Strategy,
    /// How the search ended.
    pub outcome: Outcome,
    /// As [`Run::nodes`].
    pub nodes: u64,
    /// The mean CPU time of a search; past the budget, the time until it was stopped.
    pub cpu_ms: f64,
}

/// The mean of three searches, or of as many as it takes to time them.
/// A search that goes past `budget` is not repeated.
pub fn measure(
    engine: &mut dyn Engine,
    n: usize,
    strategy: Strategy,
    budget: Duration,
) -> Result<Measurement> {
    let mut trial = Trial {
        n,
        strategy,
        budget,
        repeats: 1,
    };
    let (mut runs, mut total) = (0, Duration::ZERO);
    loop {
        let Run {
            outcome,
            nodes,
            cpu,
        } = engine.run(trial)?;
        runs += trial.repeats;
        total += cpu;
        let is_timed = runs >= MIN_RUNS && (total >= LONG_ENOUGH_TO_TIME || runs >= MAX_RUNS);
        if is_timed || outcome == Outcome::PastBudget {
            let cpu_ms = total.as_secs_f64() * 1000.0 / f64::from(runs);
            return Ok(Measurement {
                n,
                strategy,
                outcome,
                nodes,
                cpu_ms,
            });
        }
        trial.repeats *= 2;
        trial.budget = budget.saturating_mul(trial.repeats * SLACK_FOR_REPEATS);
    }
}
