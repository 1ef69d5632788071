//! Joins a student's four exercises into one search, and times it.
//!
//! This is no module of the lab. The grader compiles it beside those files, and
//! `tests/joiner.rs` beside the solutions.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ProcessTime;

use crate::first_fail::first_fail;
use crate::label::label;
use crate::middle_first::middle_first;
use crate::propagate::propagate;

/// Reading the CPU clock is a system call, which costs as much as a node.
const NODES_PER_CLOCK_READING: u64 = 256;

/// Searches `repeats` times. Gives the last search's solution, its nodes, whether it
/// was stopped, and the CPU time of all.
pub fn run(
    n: usize,
    (is_middle_first, is_first_fail): (bool, bool),
    repeats: u32,
    budget_ns: u64,
) -> (Option<Vec<usize>>, (u64, bool), u64) {
    let (start, budget) = (ProcessTime::now(), Duration::from_nanos(budget_ns));
    let (nodes, is_stopped) = (Cell::new(0), Cell::new(false));
    let choose = |domains: &[Vec<usize>], open: &[usize]| {
        if is_first_fail {
            first_fail(domains, open)
        } else {
            open.first().copied()
        }
    };
    let counted = |domains: &[Vec<usize>], variable, value| {
        // Once every value fails, the search unwinds by itself.
        if is_stopped.get() {
            return None;
        }
        nodes.set(nodes.get() + 1);
        is_stopped.set(nodes.get() % NODES_PER_CLOCK_READING == 0 && start.elapsed() > budget);
        propagate(domains, variable, value)
    };

    let mut solution = None;
    for _ in 0..repeats {
        if is_stopped.get() {
            break;
        }
        nodes.set(0);
        let domains: Vec<Vec<usize>> = vec![(1..=black_box(n)).collect(); n];
        let mut open: Vec<_> = (0..n).collect();
        if is_middle_first {
            open = middle_first(&open);
        }
        solution = black_box(label(&domains, &open, &choose, &counted));
    }
    let cpu_ns = start.elapsed().as_nanos() as u64;
    (solution, (nodes.get(), is_stopped.get()), cpu_ns)
}
