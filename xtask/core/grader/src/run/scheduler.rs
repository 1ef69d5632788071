//! Runs all the tests of an exercise, and decides how much time each gets.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use course::{Function, Kind};
use protocol::Test;
use supervisor::ProcessLimits;

use super::call_failure::CallFailure;
use super::program::Program;
use super::results::{ENOUGH_FAILURES, FunctionResults, TestOutcome, is_fingerprinted};
use super::test_run::TestRun;
use crate::build::{self, CompileOutcome, Profile, Recipe};
use crate::parallel;

/// Unoptimised code gets this long. Slower code is built again, optimised, which
/// takes about as long, and gets the full limit.
const FIRST_TRY: Duration = Duration::from_millis(500);
/// The part of the time limit that an exercise's functions share for calls that should be quick.
const SHARE_FOR_QUICK_CALLS: f64 = 0.4;
const MIN_TIME_FOR_A_CALL: Duration = Duration::from_secs(1);

/// A test, with its first try if that has been made.
type Started<'t> = (&'t Test, Option<FirstTry>);

enum FirstTry {
    Finished(Box<TestOutcome>),
    TimedOut,
}

/// Holds an exercise's program, and builds it again with optimisation if it proves slow.
pub(crate) struct TestScheduler<'a> {
    pub(crate) program: Program<'a>,
}

impl<'a> TestScheduler<'a> {
    pub(crate) fn new(program: Program<'a>) -> TestScheduler<'a> {
        TestScheduler { program }
    }

    /// The results of each of the exercise's functions, in order.
    pub(crate) fn run_all<'t>(&mut self, tests: &'t [Test]) -> Result<Vec<FunctionResults<'t>>>
    where
        'a: 't,
    {
        let mut started = self.start_all(tests)?;
        let mut all = Vec::new();
        for function in &self.program.recipe.exercise.functions {
            let own = started.extract_if(.., |(test, _)| test.function == function.tested().name);
            all.push(self.finish(function, own.collect())?);
        }
        Ok(all)
    }

    /// Makes the first tries on every core, until one meets a limit or an error. That only saves
    /// time: `finish` takes the tests in order, and makes the tries that are missing.
    fn start_all<'t>(&self, tests: &'t [Test]) -> Result<Vec<Started<'t>>> {
        let mut longest_first: Vec<(usize, &Test)> = tests.iter().enumerate().collect();
        longest_first.sort_by_key(|(_, test)| Reverse(test.length));
        let should_stop = AtomicBool::new(false);
        let tries = parallel::try_map(&longest_first, |(_, test)| {
            let mut functions = self.program.recipe.exercise.functions.iter();
            let function = match functions.find(|function| function.tested().name == test.function)
            {
                Some(function) if !should_stop.load(Ordering::Relaxed) => function,
                _ => return Ok(None),
            };
            let first = self.first_try(function, test);
            let is_last = match &first {
                Ok(FirstTry::Finished(outcome)) => outcome.met_a_limit(),
                Ok(FirstTry::TimedOut) | Err(_) => true,
            };
            should_stop.fetch_or(is_last, Ordering::Relaxed);
            first.map(Some)
        })?;
        let mut started: Vec<Started> = tests.iter().map(|test| (test, None)).collect();
        for ((index, _), first) in longest_first.into_iter().zip(tries) {
            started[index].1 = first;
        }
        Ok(started)
    }

    fn finish<'t>(
        &mut self,
        function: &'t Function,
        tests: Vec<Started<'t>>,
    ) -> Result<FunctionResults<'t>> {
        let all_tests: Vec<&Test> = tests.iter().map(|(test, _)| *test).collect();
        let mut outcomes = Vec::new();
        let mut failed: Vec<&str> = Vec::new();
        let mut stopped_by: Option<&str> = None;
        for (test, first) in tests {
            if let Some(name) = stopped_by {
                outcomes.push((test, TestOutcome::Skipped(name.to_string())));
                continue;
            }
            let is_known_wrong = failed.len() >= ENOUGH_FAILURES;
            let first = match first {
                Some(first) => first,
                None if self.is_optimised() && !is_known_wrong => FirstTry::TimedOut,
                None => self.first_try(function, test)?,
            };
            let outcome = match first {
                FirstTry::Finished(outcome) => *outcome,
                FirstTry::TimedOut if is_known_wrong => {
                    stopped_by = Some(failed[0]);
                    TestOutcome::Skipped(failed[0].to_string())
                }
                FirstTry::TimedOut => {
                    let limits = self.full_limits(function, test, &all_tests);
                    self.second_try(function, test, limits)?
                }
            };
            if outcome.failing_call().is_some() && is_fingerprinted(function, test) {
                failed.push(&test.name);
            }
            // An endless loop may end in an overflow, but only after seconds in every test.
            let failed_slowly = match &outcome {
                TestOutcome::Failed(run, call) => call.result.is_err() && run.cpu > FIRST_TRY / 2,
                _ => false,
            };
            if outcome.met_a_limit() || failed_slowly {
                stopped_by = Some(&test.name);
            }
            outcomes.push((test, outcome));
        }
        Ok(FunctionResults { function, outcomes })
    }

    /// Only a function's largest calls can need the whole time limit, since the work of a search
    /// grows manyfold with each size. Stopping the others sooner finds an endless loop quickly.
    fn full_limits(&self, function: &Function, test: &Test, all: &[&Test]) -> ProcessLimits {
        let mut limits = self.program.limits(self.program.environment.time_limit());
        let may_be_slow = match function.kind {
            Kind::Threat(_) => false,
            Kind::Find(_) | Kind::Count(_) | Kind::Task(_) => {
                let size = largest_size(test);
                all.iter().all(|other| largest_size(other) <= size)
            }
            Kind::Other => true,
        };
        if !may_be_slow {
            let functions = self.program.recipe.exercise.functions.len();
            let share = limits
                .time
                .mul_f64(SHARE_FOR_QUICK_CALLS / functions as f64);
            limits.time_without_progress = share.max(MIN_TIME_FOR_A_CALL).min(limits.time);
        }
        limits
    }

    fn is_optimised(&self) -> bool {
        self.program.recipe.profile == Profile::Opt3
    }

    fn first_try(&self, function: &Function, test: &Test) -> Result<FirstTry> {
        let time = FIRST_TRY.min(self.program.environment.time_limit());
        let run = TestRun::of(&self.program, test, self.program.limits(time))?;
        if run
            .call_failure
            .as_ref()
            .is_some_and(CallFailure::is_timeout)
        {
            return Ok(FirstTry::TimedOut);
        }
        Ok(FirstTry::Finished(Box::new(
            self.judge(function, test, run)?,
        )))
    }

    fn second_try(
        &mut self,
        function: &Function,
        test: &Test,
        limits: ProcessLimits,
    ) -> Result<TestOutcome> {
        if !self.is_optimised() {
            let environment = self.program.environment;
            let recipe = Recipe {
                profile: Profile::Opt3,
                ..self.program.recipe
            };
            match build::compile(environment, &recipe)? {
                CompileOutcome::Built(built) => {
                    self.program = Program::new(environment, recipe, built)
                }
                // Too much for the optimiser. The slow program still gets its full time.
                CompileOutcome::Failed(_) => self.program.recipe = recipe,
            }
        }
        let run = TestRun::of(&self.program, test, limits)?;
        self.judge(function, test, run)
    }

    fn judge(&self, function: &Function, test: &Test, run: TestRun) -> Result<TestOutcome> {
        Ok(match run.failing_call(&self.program, function, test)? {
            Some(call) => TestOutcome::Failed(run, Box::new(call)),
            None if run.call_failure.is_some() => TestOutcome::Unfinished(run),
            None => TestOutcome::Passed(run),
        })
    }
}

fn largest_size(test: &Test) -> usize {
    let mut largest = 0;
    test.for_each_call(&mut |arguments, _| {
        largest = largest.max(marking::size(arguments));
        true
    });
    largest
}
