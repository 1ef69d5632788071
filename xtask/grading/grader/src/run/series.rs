//! All the tests of one function, and how much time each gets.

use std::time::Duration;

use anyhow::Result;
use course::Function;
use supervisor::Cancel;
use wire::Test;

use super::Mishap;
use super::trial::{Failure, Trial};
use crate::build::{Goal, Program, Recipe};

/// Unoptimised code gets this long. Slower code is built again, optimised, which
/// takes about as long, and gets the full limit.
const FIRST_TRY: Duration = Duration::from_millis(500);
/// The limit for a function that may call another which has just used up its own.
const AFTER_A_HANG: Duration = Duration::from_secs(1);
/// This many failures tell mistakes apart. No second try is spent on finding more.
pub(crate) const ENOUGH_FAILURES: usize = 3;

/// How one test of a function went.
pub(crate) enum Run {
    Passed(Trial),
    Todo(Trial),
    Failed(Trial, Box<Failure>),
    /// Not run to its end, because the test of this name failed first.
    Skipped(String),
}

impl Run {
    pub(crate) fn trial(&self) -> Option<&Trial> {
        match self {
            Run::Passed(trial) | Run::Todo(trial) | Run::Failed(trial, _) => Some(trial),
            Run::Skipped(_) => None,
        }
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        match self {
            Run::Failed(_, failure) => Some(failure),
            _ => None,
        }
    }

    pub(crate) fn mishap(&self) -> Option<&Mishap> {
        self.trial()?.mishap.as_ref()
    }
}

/// A function with its tests and how each went.
pub(crate) struct Series<'a> {
    pub(crate) function: &'a Function,
    pub(crate) runs: Vec<(&'a Test, Run)>,
}

impl Series<'_> {
    pub(crate) fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.runs.iter().filter_map(|(_, run)| run.failure())
    }

    pub(crate) fn has_hung(&self) -> bool {
        let mut mishaps = self.runs.iter().filter_map(|(_, run)| run.mishap());
        mishaps.any(Mishap::is_timeout)
    }

    /// The failure that is simplest to look at.
    pub(crate) fn simplest(&self) -> Option<&Failure> {
        // A call that fails only after other calls is the hardest to follow.
        let needs_company = |failure: &Failure| {
            let again = failure.again.result.as_ref();
            again.is_ok_and(|answer| failure.expected.accepts(answer))
        };
        self.failures().min_by_key(|failure| {
            (
                needs_company(failure),
                marking::difficulty(&failure.arguments),
            )
        })
    }
}

/// An exercise's program, which is built again with optimisation if it proves slow.
pub(crate) struct Contender<'a> {
    pub(crate) program: Program<'a>,
    cancel: &'a Cancel,
}

impl<'a> Contender<'a> {
    pub(crate) fn new(program: Program<'a>, cancel: &'a Cancel) -> Contender<'a> {
        Contender { program, cancel }
    }

    /// Runs `tests` in order. `is_base_hung` says that a function it rests on timed out.
    pub(crate) fn run<'t>(
        &mut self,
        function: &'t Function,
        tests: impl Iterator<Item = &'t Test>,
        is_base_hung: bool,
    ) -> Result<Series<'t>> {
        let full = Duration::from_secs_f64(self.program.grader.course.limits.seconds);
        let limit = if is_base_hung {
            full.min(AFTER_A_HANG)
        } else {
            full
        };
        let mut runs = Vec::new();
        let mut failed: Vec<&str> = Vec::new();
        let mut stopped_by: Option<&str> = None;
        for test in tests {
            if let Some(name) = stopped_by {
                runs.push((test, Run::Skipped(name.to_string())));
                continue;
            }
            let limit = (failed.len() < ENOUGH_FAILURES).then_some(limit);
            let trial = self.attempt(function, test, limit)?;
            let mishap = trial.mishap.as_ref();
            let run = if mishap.is_some_and(Mishap::is_timeout) && limit.is_none() {
                stopped_by = Some(failed[0]);
                Run::Skipped(failed[0].to_string())
            } else if trial.has_failed() {
                failed.push(&test.name);
                stopped_by = mishap.filter(|m| m.is_runaway()).map(|_| &*test.name);
                let failure = self.program.examine(function, test, &trial, self.cancel)?;
                Run::Failed(trial, Box::new(failure))
            } else if trial.is_todo() {
                Run::Todo(trial)
            } else {
                Run::Passed(trial)
            };
            runs.push((test, run));
        }
        Ok(Series { function, runs })
    }

    /// With no `limit`, there is only the first try.
    fn attempt(
        &mut self,
        function: &Function,
        test: &Test,
        limit: Option<Duration>,
    ) -> Result<Trial> {
        let Some(limit) = limit else {
            return self.program.attempt(function, test, FIRST_TRY, self.cancel);
        };
        if self.program.recipe.goal == Goal::Quick {
            let trial = self
                .program
                .attempt(function, test, FIRST_TRY.min(limit), self.cancel)?;
            if !trial.mishap.as_ref().is_some_and(Mishap::is_timeout) {
                return Ok(trial);
            }
            let recipe = Recipe {
                goal: Goal::Optimised,
                ..self.program.recipe
            };
            match self.program.grader.build(recipe, self.cancel)? {
                Ok(optimised) => self.program = optimised,
                // Too much for the optimiser. The slow program still gets its full time.
                Err(_) => self.program.recipe = recipe,
            }
        }
        self.program.attempt(function, test, limit, self.cancel)
    }
}
