//! How all the tests of one function went.

use course::Function;
use protocol::Test;

use super::call_failure::CallFailure;
use super::test_run::{FailingCall, TestRun};

/// This many failures tell mistakes apart. No second try is spent on finding more.
pub(crate) const ENOUGH_FAILURES: usize = 3;

/// Whether a test is part of a fingerprint. The single boards of a threat function are
/// not: whether one of them makes it panic depends on its style.
pub(crate) fn is_fingerprinted(function: &Function, test: &Test) -> bool {
    !function.is_threat() || test.length > 1
}

/// How one test of a function ended.
pub(crate) enum TestOutcome {
    Passed(TestRun),
    /// It reached a `todo!()`, or a function that does not compile.
    Unfinished(TestRun),
    Failed(TestRun, Box<FailingCall>),
    /// Not run to its end, because the test of this name failed first.
    Skipped(String),
}

impl TestOutcome {
    pub(crate) fn run(&self) -> Option<&TestRun> {
        match self {
            TestOutcome::Passed(run)
            | TestOutcome::Unfinished(run)
            | TestOutcome::Failed(run, _) => Some(run),
            TestOutcome::Skipped(_) => None,
        }
    }

    pub(crate) fn failing_call(&self) -> Option<&FailingCall> {
        match self {
            TestOutcome::Failed(_, call) => Some(call),
            _ => None,
        }
    }

    pub(crate) fn call_failure(&self) -> Option<&CallFailure> {
        self.run()?.call_failure.as_ref()
    }

    /// Whether it ran into a limit of time, memory or stack.
    pub(crate) fn met_a_limit(&self) -> bool {
        self.call_failure().is_some_and(CallFailure::is_a_limit)
    }
}

/// A function with its tests and how each ended.
pub(crate) struct FunctionResults<'a> {
    pub(crate) function: &'a Function,
    pub(crate) outcomes: Vec<(&'a Test, TestOutcome)>,
}

impl FunctionResults<'_> {
    pub(crate) fn call_failures(&self) -> impl Iterator<Item = &CallFailure> {
        self.outcomes
            .iter()
            .filter_map(|(_, outcome)| outcome.call_failure())
    }

    pub(crate) fn has_hung(&self) -> bool {
        self.call_failures().any(CallFailure::is_timeout)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.outcomes
            .iter()
            .any(|(_, outcome)| outcome.failing_call().is_some())
    }

    /// Whether these are the results of the function that `other` may call.
    pub(crate) fn is_base_of(&self, other: &Function) -> bool {
        other.rests_on.as_deref() == Some(self.function.name())
    }
}
