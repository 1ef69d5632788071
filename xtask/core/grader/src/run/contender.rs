//! Runs all the tests of an exercise, and decides how much time each gets.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use course::{Exercise, Function};
use protocol::Test;
use supervisor::Cancel;

use super::Mishap;
use super::series::{ENOUGH_FAILURES, Run, Series, base_of, tells_mistakes_apart};
use super::trial::Trial;
use crate::build::{Goal, Program, Recipe};
use crate::parallel;

/// Unoptimised code gets this long. Slower code is built again, optimised, which
/// takes about as long, and gets the full limit.
const FIRST_TRY: Duration = Duration::from_millis(500);
/// The limit for a function that may call another which has just used up its own.
const AFTER_A_HANG: Duration = Duration::from_secs(1);

/// A test, with its first try if that has been made.
type Started<'t> = (&'t Test, Option<FirstTry>);

enum FirstTry {
    Finished(Box<Run>),
    Late,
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

    pub(crate) fn run_all<'t>(
        &mut self,
        exercise: &'t Exercise,
        key: &'t [Test],
    ) -> Result<Vec<Series<'t>>> {
        let mut started = self.start(exercise, key)?;
        let mut all: Vec<Series> = Vec::new();
        for function in &exercise.functions {
            let mut limit = self.limit();
            if base_of(&all, function).is_some_and(Series::has_hung) {
                limit = limit.min(AFTER_A_HANG);
            }
            let own = started.extract_if(.., |(test, _)| test.function == function.tested().name);
            all.push(self.finish(function, own.collect(), limit)?);
        }
        Ok(all)
    }

    fn limit(&self) -> Duration {
        Duration::from_secs_f64(self.program.grader.course.limits.seconds)
    }

    /// Makes the first tries on every core, until one meets a limit. That only saves
    /// time: `finish` takes the tests in order, and makes those that are missing.
    fn start<'t>(&self, exercise: &Exercise, key: &'t [Test]) -> Result<Vec<Started<'t>>> {
        let mut order = Vec::from_iter(key.iter().enumerate());
        order.sort_by_key(|(_, test)| Reverse(test.length));
        let has_run_away = AtomicBool::new(false);
        let tries = parallel::map(&order, |(_, test)| -> Result<Option<FirstTry>> {
            let mut functions = exercise.functions.iter();
            let function = functions.find(|function| function.tested().name == test.function);
            let Some(function) = function.filter(|_| !has_run_away.load(Ordering::Relaxed)) else {
                return Ok(None);
            };
            let first = self.first_try(function, test)?;
            let is_runaway = match &first {
                FirstTry::Finished(run) => run.mishap().is_some_and(Mishap::is_runaway),
                FirstTry::Late => true,
            };
            has_run_away.fetch_or(is_runaway, Ordering::Relaxed);
            Ok(Some(first))
        });
        let mut started = Vec::from_iter(key.iter().map(|test| (test, None)));
        for ((index, _), first) in order.into_iter().zip(tries) {
            started[index].1 = first?;
        }
        Ok(started)
    }

    fn finish<'t>(
        &mut self,
        function: &'t Function,
        tests: Vec<Started<'t>>,
        limit: Duration,
    ) -> Result<Series<'t>> {
        let mut runs = Vec::new();
        let mut failed: Vec<&str> = Vec::new();
        let mut stopped_by: Option<&str> = None;
        for (test, first) in tests {
            if let Some(name) = stopped_by {
                runs.push((test, Run::Skipped(name.to_string())));
                continue;
            }
            let is_known_wrong = failed.len() >= ENOUGH_FAILURES;
            let first = match first {
                Some(first) => first,
                None if self.is_optimised() && !is_known_wrong => FirstTry::Late,
                None => self.first_try(function, test)?,
            };
            let run = match first {
                FirstTry::Finished(run) => *run,
                FirstTry::Late if is_known_wrong => {
                    stopped_by = Some(failed[0]);
                    Run::Skipped(failed[0].to_string())
                }
                FirstTry::Late => self.second_try(function, test, limit)?,
            };
            if run.failure().is_some() && tells_mistakes_apart(function, test) {
                failed.push(&test.name);
            }
            if run.mishap().is_some_and(Mishap::is_runaway) {
                stopped_by = Some(&test.name);
            }
            runs.push((test, run));
        }
        Ok(Series { function, runs })
    }

    fn is_optimised(&self) -> bool {
        self.program.recipe.goal == Goal::Optimised
    }

    fn first_try(&self, function: &Function, test: &Test) -> Result<FirstTry> {
        let time = FIRST_TRY.min(self.limit());
        let trial = self.program.attempt(function, test, time, self.cancel)?;
        Ok(
            match trial.mishap.as_ref().is_some_and(Mishap::is_timeout) {
                true => FirstTry::Late,
                false => FirstTry::Finished(Box::new(self.judge(function, test, trial)?)),
            },
        )
    }

    fn second_try(&mut self, function: &Function, test: &Test, limit: Duration) -> Result<Run> {
        if !self.is_optimised() {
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
        let trial = self.program.attempt(function, test, limit, self.cancel)?;
        self.judge(function, test, trial)
    }

    fn judge(&self, function: &Function, test: &Test, trial: Trial) -> Result<Run> {
        Ok(if trial.has_failed() {
            let failure = self.program.examine(function, test, &trial, self.cancel)?;
            Run::Failed(trial, Box::new(failure))
        } else if trial.is_todo() {
            Run::Todo(trial)
        } else {
            Run::Passed(trial)
        })
    }
}
