//! The built-in engine: forward checking, in two stages that find the same solution
//! and count the same nodes as the plain recursion would.
//!
//! Nearly all nodes lie at the bottom of the tree. So `opening` keeps things simple
//! and handles any size, and `endgame` takes the last variables at full speed.
//! Variables and values count from 0 here.

mod endgame;
mod ladder;
mod lines;
mod opening;
mod small_board;
mod squares;

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;

use crate::{Engine, MAX_SIZE, Outcome, Run, Trial};
use ladder::Ladder;
use lines::Lines;

/// Reading the CPU clock is a system call, which costs as much as many nodes.
const NODES_PER_CLOCK_READING: u64 = 1 << 14;

/// The kit's own engine, for up to [`MAX_SIZE`] queens.
pub struct BuiltIn;

impl Engine for BuiltIn {
    fn run(&mut self, trial: Trial) -> Result<Run> {
        ensure!(
            trial.n <= MAX_SIZE,
            "the most queens that can be labelled is {MAX_SIZE}"
        );
        let start = ThreadTime::try_now()?;
        let mut ladder = Ladder::new();
        let (mut outcome, mut nodes) = first_solution(trial, &mut ladder, start);
        for _ in 1..trial.repeats {
            if outcome == Outcome::PastBudget {
                break;
            }
            (outcome, nodes) = black_box(first_solution(black_box(trial), &mut ladder, start));
        }
        Ok(Run {
            outcome,
            nodes,
            cpu: start.elapsed(),
        })
    }
}

fn first_solution(trial: Trial, ladder: &mut Ladder, start: ThreadTime) -> (Outcome, u64) {
    ladder.reset(trial.n);
    let mut search = SearchState {
        first_fail: trial.strategy.is_first_fail(),
        lines: Lines::new(trial.n),
        values: vec![0; trial.n],
        nodes: 0,
        start,
        budget: trial.budget,
    };
    let variable = |index| Variable {
        index: index as u8,
        domain_size: trial.n as u8,
    };
    let open: Vec<_> = trial
        .strategy
        .order(trial.n)
        .into_iter()
        .map(variable)
        .collect();
    let outcome = match opening::label(&mut search, ladder, &open) {
        Ok(true) => Outcome::Solved(search.values.iter().map(|value| value + 1).collect()),
        Ok(false) => Outcome::NoSolution,
        Err(PastBudget) => Outcome::PastBudget,
    };
    (outcome, search.nodes)
}

/// A variable that has no value yet.
#[derive(Clone, Copy)]
struct Variable {
    index: u8,
    domain_size: u8,
}

const _: () = assert!(MAX_SIZE <= u8::MAX as usize);

/// What both stages share.
struct SearchState {
    first_fail: bool,
    lines: Lines,
    /// Filled in on the way back from a solution.
    values: Vec<usize>,
    nodes: u64,
    start: ThreadTime,
    budget: Duration,
}

struct PastBudget;

impl SearchState {
    fn count_nodes(&mut self, nodes: u64) -> Result<(), PastBudget> {
        let readings = self.nodes / NODES_PER_CLOCK_READING;
        self.nodes += nodes;
        if self.nodes / NODES_PER_CLOCK_READING > readings && self.start.elapsed() > self.budget {
            return Err(PastBudget);
        }
        Ok(())
    }
}
