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

use crate::{Engine, Job, MAX_SIZE, Outcome, Run};
use ladder::Ladder;
use lines::Lines;

/// Reading the CPU clock is a system call, which costs as much as many nodes.
const NODES_PER_CLOCK_READING: u64 = 1 << 14;

/// The kit's own engine, for up to [`MAX_SIZE`] queens.
pub struct BuiltIn;

impl Engine for BuiltIn {
    fn run(&mut self, job: Job) -> Result<Run> {
        ensure!(
            job.n <= MAX_SIZE,
            "the most queens that can be labelled is {MAX_SIZE}"
        );
        let start = ThreadTime::try_now()?;
        let mut ladder = Ladder::new();
        let (mut outcome, mut nodes) = first_solution(job, &mut ladder, start);
        for _ in 1..job.repeats {
            if outcome == Outcome::PastBudget {
                break;
            }
            (outcome, nodes) = black_box(first_solution(black_box(job), &mut ladder, start));
        }
        Ok(Run {
            outcome,
            nodes,
            cpu: start.elapsed(),
        })
    }
}

fn first_solution(job: Job, ladder: &mut Ladder, start: ThreadTime) -> (Outcome, u64) {
    ladder.reset(job.n);
    let mut search = Search {
        first_fail: job.strategy.is_first_fail(),
        lines: Lines::new(job.n),
        values: vec![0; job.n],
        nodes: 0,
        start,
        budget: job.budget,
    };
    let variable = |index| Variable {
        index: index as u8,
        domain_size: job.n as u8,
    };
    let open: Vec<_> = job
        .strategy
        .order(job.n)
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
struct Search {
    first_fail: bool,
    lines: Lines,
    /// Filled in on the way back from a solution.
    values: Vec<usize>,
    nodes: u64,
    start: ThreadTime,
    budget: Duration,
}

struct PastBudget;

impl Search {
    fn count_nodes(&mut self, nodes: u64) -> Result<(), PastBudget> {
        let readings = self.nodes / NODES_PER_CLOCK_READING;
        self.nodes += nodes;
        if self.nodes / NODES_PER_CLOCK_READING > readings && self.start.elapsed() > self.budget {
            return Err(PastBudget);
        }
        Ok(())
    }
}
