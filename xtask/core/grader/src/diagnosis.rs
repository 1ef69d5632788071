//! Which of a function's failures to show, and the first wrong step in it.

use anyhow::Result;
use protocol::Test;

use crate::finding::{self, Finding, Run};
use crate::recording::Recorder;
use crate::run::{CallFailure, FailingCall, FunctionResults};

/// How many failing calls are recorded in search of one that shows a broken rule.
const MAX_RECORDED: usize = 4;

/// All that is known of why one function fails.
pub(crate) struct Diagnosis<'a> {
    pub(crate) results: &'a FunctionResults<'a>,
    /// The one to show comes first.
    pub(crate) failures: Vec<(&'a Test, &'a FailingCall)>,
    /// The first wrong step of that one.
    pub(crate) finding: Option<Finding>,
}

impl<'a> Diagnosis<'a> {
    /// Puts the smallest failure first.
    pub(crate) fn new(results: &'a FunctionResults<'a>) -> Diagnosis<'a> {
        let outcomes = results.outcomes.iter();
        let mut failures: Vec<_> = outcomes
            .filter_map(|(test, outcome)| Some((*test, outcome.failing_call()?)))
            .collect();
        failures.sort_by_key(|(_, call)| {
            let difficulty = marking::difficulty(&call.arguments);
            // One that fails only after other calls is the hardest to follow. Size 0 is a
            // special case.
            (
                call.passes_alone(),
                marking::size(&call.arguments) == 0,
                difficulty,
            )
        });
        Diagnosis {
            results,
            failures,
            finding: None,
        }
    }

    /// Whether a recording could show more than is known already.
    pub(crate) fn is_worth_recording(&self) -> bool {
        self.failures
            .first()
            .is_some_and(|(_, call)| can_be_recorded(call))
    }

    /// Takes the smallest failure that shows a broken rule, or else the smallest of all.
    pub(crate) fn find_wrong_step(&mut self, recorder: &Recorder) -> Result<()> {
        let function = self.results.function;
        let mut recorded: Vec<&FailingCall> = Vec::new();
        for index in 0..self.failures.len() {
            let (_, call) = self.failures[index];
            if !can_be_recorded(call)
                || recorded
                    .iter()
                    .any(|other| other.arguments == call.arguments)
            {
                continue;
            }
            let Some(recording) = recorder.repeat(function, &call.arguments, &call.result)? else {
                break;
            };
            let FailingCall {
                arguments,
                expected,
                result,
                ..
            } = call;
            let run = Run {
                function,
                arguments,
                expected,
                result,
                recording: &recording,
            };
            let finding = finding::first_wrong_step(run);
            let is_specific = finding
                .as_ref()
                .is_some_and(|finding| finding.kind.is_specific());
            if is_specific || index == 0 {
                self.failures[..=index].rotate_right(1);
                self.finding = finding;
            }
            recorded.push(call);
            // Only a solver's rules show better on a larger board. A panic says enough on any.
            let is_a_solver = finding::puzzle(function, arguments).is_some();
            if is_specific
                || !is_a_solver
                || result.is_err()
                || recording.is_cut
                || recorded.len() == MAX_RECORDED
            {
                break;
            }
        }
        Ok(())
    }
}

fn can_be_recorded(call: &FailingCall) -> bool {
    let ran_its_own_code = match &call.result {
        Ok(_) | Err(CallFailure::Panic(..)) => true,
        Err(CallFailure::Asleep(_)) => false,
        Err(failure) => failure.is_a_limit(),
    };
    ran_its_own_code && call.is_exact_call && !call.passes_alone()
}
