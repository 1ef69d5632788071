//! Runs all the tests of an exercise, and decides how much time each gets.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use course::{Function, syntax};
use protocol::Test;
use supervisor::Cancel;

use super::call_failure::CallFailure;
use super::program::Program;
use super::results::{ENOUGH_FAILURES, FunctionResults, TestOutcome, is_fingerprinted};
use super::test_run::TestRun;
use crate::build::{self, CompileOutcome, Profile, Recipe};
use crate::parallel;

/// Unoptimised code gets this long. Slower code is built again, optimised, which
/// takes about as long, and gets the full limit.
const FIRST_TRY: Duration = Duration::from_millis(500);
/// The limit for a function that calls another which has just used up its own.
const AFTER_A_HANG: Duration = Duration::from_secs(1);

/// A test, with its first try if that has been made.
type Started<'t> = (&'t Test, Option<FirstTry>);

enum FirstTry {
    Finished(Box<TestOutcome>),
    TimedOut,
}

/// Holds an exercise's program, and builds it again with optimisation if it proves slow.
pub(crate) struct TestScheduler<'a> {
    pub(crate) program: Program<'a>,
    cancel: &'a Cancel,
}

impl<'a> TestScheduler<'a> {
    pub(crate) fn new(program: Program<'a>, cancel: &'a Cancel) -> TestScheduler<'a> {
        TestScheduler { program, cancel }
    }

    /// The results of each of the exercise's functions, in order. `when_slow` is called once,
    /// before any test gets its full time.
    pub(crate) fn run_all<'t>(
        &mut self,
        tests: &'t [Test],
        when_slow: impl FnOnce(&Program) -> Result<()>,
    ) -> Result<Vec<FunctionResults<'t>>>
    where
        'a: 't,
    {
        let mut started = self.start_all(tests)?;
        if started
            .iter()
            .any(|(_, first)| matches!(first, Some(FirstTry::TimedOut)))
        {
            when_slow(&self.program)?;
        }
        let mut all: Vec<FunctionResults> = Vec::new();
        for function in &self.program.recipe.exercise.functions {
            let mut limit = self.program.environment.time_limit();
            if all.iter().any(|earlier| {
                earlier.is_base_of(function)
                    && earlier.has_hung()
                    && self.calls(function, earlier.function)
            }) {
                limit = limit.min(AFTER_A_HANG);
            }
            let own = started.extract_if(.., |(test, _)| test.function == function.tested().name);
            all.push(self.finish(function, own.collect(), limit)?);
        }
        Ok(all)
    }

    fn calls(&self, caller: &Function, callee: &Function) -> bool {
        let source = self.program.recipe.work.exercise.text();
        syntax::functions(source).iter().any(|function| {
            function.name == caller.name()
                && syntax::mentions(&source[function.extent()], callee.name())
        })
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
        limit: Duration,
    ) -> Result<FunctionResults<'t>> {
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
                FirstTry::TimedOut => self.second_try(function, test, limit)?,
            };
            if outcome.failing_call().is_some() && is_fingerprinted(function, test) {
                failed.push(&test.name);
            }
            if outcome.met_a_limit() {
                stopped_by = Some(&test.name);
            }
            outcomes.push((test, outcome));
        }
        Ok(FunctionResults { function, outcomes })
    }

    fn is_optimised(&self) -> bool {
        self.program.recipe.profile == Profile::Opt3
    }

    fn first_try(&self, function: &Function, test: &Test) -> Result<FirstTry> {
        let time = FIRST_TRY.min(self.program.environment.time_limit());
        let run = TestRun::of(&self.program, function, test, time, self.cancel)?;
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
        limit: Duration,
    ) -> Result<TestOutcome> {
        if !self.is_optimised() {
            let environment = self.program.environment;
            let recipe = Recipe {
                profile: Profile::Opt3,
                ..self.program.recipe
            };
            match build::compile(environment, &recipe, self.cancel)? {
                CompileOutcome::Built(built) => {
                    self.program = Program::new(environment, recipe, built)
                }
                // Too much for the optimiser. The slow program still gets its full time.
                CompileOutcome::Failed(_) => self.program.recipe = recipe,
            }
        }
        let run = TestRun::of(&self.program, function, test, limit, self.cancel)?;
        self.judge(function, test, run)
    }

    fn judge(&self, function: &Function, test: &Test, run: TestRun) -> Result<TestOutcome> {
        Ok(
            match run.failing_call(&self.program, function, test, self.cancel)? {
                Some(call) => TestOutcome::Failed(run, Box::new(call)),
                None if run.call_failure.is_some() => TestOutcome::Todo(run),
                None => TestOutcome::Passed(run),
            },
        )
    }
}
