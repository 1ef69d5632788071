//! The seam between the experiment and whatever does the searching.

use std::time::Duration;

use anyhow::Result;

use crate::Strategy;

/// Something that searches for a first solution, and says what that cost.
pub trait Engine {
    /// Does the trial. An error means that the engine broke, not that it ran out of time.
    fn run(&mut self, trial: Trial) -> Result<Run>;
}

/// One search to time.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// How many queens.
    pub n: usize,
    /// How to pick the next variable.
    pub strategy: Strategy,
    /// The CPU time for the whole trial, after which the engine gives up.
    pub budget: Duration,
    /// How often to do the same search, at least once. A small search takes less
    /// time than reading the clock, so only a batch of them can be timed.
    pub repeats: u32,
}

/// What a trial found, and what it cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// How the search ended.
    pub outcome: Outcome,
    /// The values that one search tried, those that emptied a domain included.
    /// A variable that is down to one value waits its turn, and is a node too.
    pub nodes: u64,
    /// The CPU time of the whole trial.
    pub cpu: Duration,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Each variable's value, from 1, in the variables' own order.
    Solved(Vec<usize>),
    /// Every value was tried.
    NoSolution,
    /// The search was stopped, so its nodes and time are lower bounds.
    PastBudget,
}
