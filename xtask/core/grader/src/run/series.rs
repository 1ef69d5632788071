//! How all the tests of one function went.

use course::Function;
use protocol::Test;

use super::Mishap;
use super::trial::{Failure, Trial};

/// This many failures tell mistakes apart. No second try is spent on finding more.
pub(crate) const ENOUGH_FAILURES: usize = 3;

/// Whether a test is part of a fingerprint. The pictures of a threat function are
/// not: whether one of them makes it panic depends on its style.
pub(crate) fn tells_mistakes_apart(function: &Function, test: &Test) -> bool {
    function.line.is_none() || test.length > 1
}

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

/// The series of the function that `function` rests on.
pub(crate) fn base_of<'s, 'a>(
    all: &'s [Series<'a>],
    function: &Function,
) -> Option<&'s Series<'a>> {
    let base = function.rests_on.as_deref()?;
    all.iter().find(|series| series.function.name() == base)
}
