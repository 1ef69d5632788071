//! How often a search is repeated, seen through an engine with a made-up clock.

use std::time::Duration;

use queens_labeling::{Engine, Measurement, Outcome, Run, Strategy, Trial, measure};

struct Steady {
    each: Duration,
    searches: u32,
}

impl Engine for Steady {
    fn run(&mut self, trial: Trial) -> anyhow::Result<Run> {
        self.searches += trial.repeats;
        let needed = self.each * trial.repeats;
        let outcome = if needed > trial.budget {
            Outcome::PastBudget
        } else {
            Outcome::NoSolution
        };
        Ok(Run {
            outcome,
            nodes: 7,
            cpu: needed.min(trial.budget),
        })
    }
}

fn with_a_budget_of_one_second(each: Duration) -> (Measurement, u32) {
    let mut engine = Steady { each, searches: 0 };
    let measurement = measure(&mut engine, 3, Strategy::LeftFirst, Duration::from_secs(1));
    (measurement.unwrap(), engine.searches)
}

#[test]
fn a_slow_search_runs_three_times_and_each_has_the_whole_budget() {
    let (measurement, searches) = with_a_budget_of_one_second(Duration::from_millis(750));
    assert_eq!(
        (measurement.outcome, measurement.cpu_ms, searches),
        (Outcome::NoSolution, 750.0, 3)
    );
}

#[test]
fn a_quick_search_runs_until_it_can_be_timed() {
    let (measurement, searches) = with_a_budget_of_one_second(Duration::from_micros(1));
    assert!(searches >= 10_000);
    assert!((measurement.cpu_ms - 0.001).abs() < 1e-9);
    assert_eq!(measurement.nodes, 7);
}

#[test]
fn a_search_past_its_budget_runs_once() {
    let (measurement, searches) = with_a_budget_of_one_second(Duration::from_secs(5));
    assert_eq!(
        (measurement.outcome, measurement.cpu_ms, searches),
        (Outcome::PastBudget, 1000.0, 1)
    );
}

#[test]
fn a_clock_that_stands_still_does_not_hang_the_experiment() {
    assert_eq!(with_a_budget_of_one_second(Duration::ZERO).0.cpu_ms, 0.0);
}
