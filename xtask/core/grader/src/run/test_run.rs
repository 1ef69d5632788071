//! One test, in a process of its own.

use std::time::Duration;

use anyhow::Result;
use course::Function;
use marking::{Marked, WrongAnswer};
use protocol::{Expected, Mode, Reader, Reply, Test, Value};
use supervisor::ProcessLimits;

use super::call_failure::CallFailure;
use super::process::Launched;
use super::program::{CallOutcome, Program};
use crate::answer_key;

/// The time for running a call again that is already known to fail.
const RERUN_TIME: Duration = Duration::from_millis(250);

/// How one run of a test went.
pub(crate) struct TestRun {
    pub(crate) marked: Marked,
    /// Why it stopped before its last call, if it did.
    pub(crate) call_failure: Option<CallFailure>,
    pub(crate) cpu: Duration,
}

/// The one call by which a failed test is explained.
pub(crate) struct FailingCall {
    pub(crate) arguments: Vec<Value>,
    pub(crate) expected: Expected,
    pub(crate) result: Result<Value, CallFailure>,
    /// Whether it was this very call that failed, and not just one near it.
    pub(crate) is_exact_call: bool,
    /// The same call made again, alone, for its prints.
    pub(crate) rerun: CallOutcome,
}

impl FailingCall {
    /// Whether it fails only after other calls, or by chance.
    pub(crate) fn passes_alone(&self) -> bool {
        self.rerun
            .result
            .as_ref()
            .is_ok_and(|answer| self.expected.accepts(answer))
    }
}

impl TestRun {
    /// Runs a test, and marks its answers.
    pub(crate) fn of(program: &Program, test: &Test, limits: ProcessLimits) -> Result<TestRun> {
        let mode = if test.length > Mode::BATCH {
            Mode::Quiet
        } else {
            Mode::Stepwise
        };
        let Launched {
            replies, process, ..
        } = program.launch(&test.function, &test.calls, mode, limits)?;
        let mut marked = marking::mark(test, &replies);
        let mut call_failure = CallFailure::misconduct(&process);
        if call_failure.is_none() && marked.answered < test.length {
            call_failure = Some(CallFailure::of(
                marked.instead.take(),
                marked.garbled,
                &process,
            ));
        }
        Ok(TestRun {
            marked,
            call_failure,
            cpu: process.cpu,
        })
    }

    /// Picks the call that explains this run, and runs that again. `None` if it did not fail.
    pub(super) fn failing_call(
        &self,
        program: &Program,
        function: &Function,
        test: &Test,
    ) -> Result<Option<FailingCall>> {
        let answered = self.marked.answered;
        let (arguments, expected, mut result, index) =
            match (&self.call_failure, &self.marked.smallest) {
                (None | Some(CallFailure::Todo(_) | CallFailure::Broken(_)), None) => {
                    return Ok(None);
                }
                (None | Some(CallFailure::Todo(_) | CallFailure::Broken(_)), Some(wrong)) => {
                    let WrongAnswer {
                        arguments,
                        expected,
                        actual,
                    } = wrong.clone();
                    (arguments, expected, Ok(actual), Some(answered))
                }
                (Some(failure), _) => {
                    let index = index_of_failure(program, test, answered, failure)?;
                    let near = index.unwrap_or(answered.min(test.length - 1));
                    let (arguments, expected) =
                        marking::call_at(test, near).expect("a call of the test");
                    (arguments, expected, Err(failure.clone()), index)
                }
            };
        let rerun = program.call(function, &arguments, Mode::Inspect, RERUN_TIME)?;
        // Prints are dropped during a test, so a printing loop shows only now.
        if result.as_ref().is_err_and(CallFailure::is_timeout)
            && rerun.result == Err(CallFailure::Printing)
        {
            result = Err(CallFailure::Printing);
        }
        Ok(Some(FailingCall {
            arguments,
            expected,
            result,
            is_exact_call: index.is_some(),
            rerun,
        }))
    }
}

impl Program<'_> {
    /// The first of `function`'s `tests` that it fails. Slow is not wrong: running out of
    /// `time` or of memory only ends the search.
    pub fn first_failure<'t>(
        &self,
        function: &Function,
        tests: &'t [Test],
        time: Duration,
    ) -> Result<Option<&'t Test>> {
        for test in answer_key::tests_of(function, tests) {
            let run = TestRun::of(self, test, self.limits(time))?;
            match run.call_failure {
                _ if run.marked.smallest.is_some() => return Ok(Some(test)),
                Some(failure) if failure.is_timeout() || failure == CallFailure::Memory => break,
                Some(_) => return Ok(Some(test)),
                None => {}
            }
        }
        Ok(None)
    }
}

/// The index of the call that met `failure`, if it can be found.
fn index_of_failure(
    program: &Program,
    test: &Test,
    answered: usize,
    failure: &CallFailure,
) -> Result<Option<usize>> {
    if answered == test.length {
        return Ok((test.length == 1).then_some(0));
    }
    if test.length <= Mode::BATCH || matches!(failure, CallFailure::Panic(..)) {
        return Ok(Some(answered));
    }
    // The last batch of answers died with the process. Go through it call by call.
    let batch = marking::calls_from(test, answered, Mode::BATCH);
    let launched = program.launch(
        &test.function,
        batch.bytes(),
        Mode::Stepwise,
        program.limits(RERUN_TIME),
    )?;
    let mut replies = Reader::new(&launched.replies);
    let mut index = answered;
    while let Some(Reply::Answer(_)) = Reply::take(&mut replies) {
        index += 1;
    }
    Ok((index < test.length.min(answered + Mode::BATCH)).then_some(index))
}
