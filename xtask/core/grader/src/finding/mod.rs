//! Finds the first step at which a failing call departs from the rules.
//!
//! All of it is a pure function of a [`Recording`]. A finding states what the run shows, and
//! asks one question. It never gives the fix.

mod counting;
mod decision;
mod ending;
mod endless;
mod full_board;
mod kind;
mod model;
mod quotes;
mod solver;
mod state;
mod table;
mod threats;
pub mod words;

use std::panic::{self, AssertUnwindSafe};

use course::{Kind, Task};

pub use self::kind::FindingKind;
pub use self::model::{Finding, Quote, Run, Scene};
pub use self::solver::puzzle;

/// The finding on a call that failed: a break of its exercise's rules if the run shows one,
/// and otherwise the line at which it ended.
pub fn first_wrong_step(run: Run) -> Option<Finding> {
    // This reads any program at all. A bug in it must not cost the student a verdict or a trace.
    let find = || broken_rule(run).or_else(|| ending::finding(run));
    panic::catch_unwind(AssertUnwindSafe(find)).unwrap_or(None)
}

/// The first step that breaks the rules. A right answer has none.
pub fn broken_rule(run: Run) -> Option<Finding> {
    match run.function.kind {
        Kind::Threat(line) => endless::finding(run).or_else(|| threats::finding(run, line)),
        Kind::Find(_) | Kind::Count(_) | Kind::Task(Task::Search) => solver::finding(run),
        Kind::Task(_) | Kind::Other => endless::finding(run),
    }
}
