//! Recognises a known mistake by how a function behaves, never by its source text.
//!
//! `verify --update` runs each wrong program of the catalogue, and stores only its
//! fingerprint. So a student's copy knows the mistakes but holds none of the programs.

use std::fs;

use anyhow::{Context, Result};
use course::{Course, Exercise, Function};
use protocol::Value;
use serde::{Deserialize, Serialize};

use crate::evidence::{Diagnosis, Fact, Failure};
use crate::fact_kind::FactKind;
use crate::run::{
    CallFailure, ENOUGH_FAILURES, FunctionResults, PanicKind, TestOutcome, is_fingerprinted,
};

const PASSED: &str = "ok";
const UNKNOWN: &str = "?";

/// A mistake that the grader can name.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Mistake {
    /// Its name in reports.
    pub id: String,
    /// The function that it is made in.
    pub function: String,
    /// What the code appears to do.
    pub says: String,
    /// The question that leads to the fix.
    pub asks: String,
    /// Whether it is only this mistake if the code never takes a piece back.
    pub never_removes: bool,
    /// How each of its wrong programs behaves.
    pub fingerprints: Vec<Fingerprint>,
    /// How the failures that are shown for those programs go. The first release stored none.
    #[serde(default)]
    pub symptoms: Vec<Symptom>,
}

impl Mistake {
    /// Whether what it says is about this failure, and no fact of that says otherwise.
    pub(crate) fn explains(&self, failure: &Failure) -> bool {
        let seen = Symptom::of(failure);
        let agrees = |known: &Symptom| {
            let is_alike = match (known.finding, seen.finding) {
                (Some(known), Some(seen)) => known == seen,
                // Such an entry speaks of pieces on a board, which this code may not even have.
                (Some(FactKind::LeavesPiece), None) => false,
                _ => true,
            };
            known.ending == seen.ending && is_alike
        };
        self.symptoms.is_empty() || self.symptoms.iter().any(agrees)
    }

    /// Its question is the sharper one, unless it must cover several causes, or `fact` is in the source.
    pub(crate) fn asks_better_than(&self, fact: &Fact) -> bool {
        !fact.kind.is_from_source() && self.symptoms.len() <= 1
    }
}

/// How one failing call goes.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Symptom {
    /// `wrong`, the kind of panic, or `stopped`.
    ending: String,
    /// The most telling fact in its recording.
    finding: Option<FactKind>,
}

impl Symptom {
    pub(crate) fn of(failure: &Failure) -> Symptom {
        let ending = match &failure.call.result {
            Ok(_) => "wrong",
            Err(CallFailure::Panic(message, _)) => PanicKind::of(message).word(),
            Err(_) => "stopped",
        };
        Symptom {
            ending: ending.to_string(),
            finding: failure.finding(),
        }
    }
}

/// How a function fails: one word for each test.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub(crate) fn of(results: &FunctionResults) -> Fingerprint {
        if results
            .call_failures()
            .any(|failure| *failure == CallFailure::StackOverflow)
        {
            return Fingerprint("stack-overflow".to_string());
        }
        let words: Vec<String> = results
            .outcomes
            .iter()
            .filter(|(test, _)| is_fingerprinted(results.function, test))
            .map(|(_, outcome)| word(outcome, results.has_hung()))
            .collect();
        Fingerprint(words.join(" "))
    }

    /// The same, as if the test at this index had passed.
    fn without(&self, ignored: Option<usize>) -> Fingerprint {
        let mut words: Vec<&str> = self.0.split(' ').collect();
        if let Some(index) = ignored
            && words.len() > index.max(1)
        {
            words[index] = PASSED;
        }
        Fingerprint(words.join(" "))
    }

    /// Whether both go wrong alike in every test that both finished.
    pub fn matches(&self, other: &Fingerprint) -> bool {
        let ours: Vec<&str> = self.0.split(' ').collect();
        let theirs: Vec<&str> = other.0.split(' ').collect();
        if ours.len() != theirs.len() {
            return false;
        }
        let (mut shared_failures, mut needed) = (0, 1);
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            if ours == UNKNOWN || theirs == UNKNOWN {
                needed = ENOUGH_FAILURES;
            } else if ours != theirs {
                return false;
            } else if ours != PASSED {
                shared_failures += 1;
            }
        }
        shared_failures >= needed
    }
}

fn word(outcome: &TestOutcome, has_hung: bool) -> String {
    match (outcome, outcome.call_failure()) {
        (TestOutcome::Passed(_), _) => PASSED.to_string(),
        (TestOutcome::Failed(run, _), None) => format!("{:08x}", run.marked.digest),
        (_, Some(CallFailure::Panic(message, _))) => PanicKind::of(message).word().to_string(),
        (_, Some(failure)) if !failure.is_a_limit() => "stopped".to_string(),
        _ if has_hung => "hung".to_string(),
        _ => UNKNOWN.to_string(),
    }
}

/// The known mistakes of an exercise.
pub fn known(course: &Course, exercise: &Exercise) -> Result<Vec<Mistake>> {
    let path = course.mistakes_file(exercise);
    let Ok(bytes) = fs::read(&path) else {
        return Ok(Vec::new());
    };
    serde_json::from_slice(&bytes).with_context(|| {
        let path = course.shown(&path);
        format!("{path} is damaged. Restore it, or run `cargo xtask verify --update`")
    })
}

/// The one mistake that fits. If two fit, naming either would be a guess.
pub(crate) fn recognise<'a>(known: &'a [Mistake], diagnosis: &Diagnosis) -> Option<&'a Mistake> {
    let (results, shown) = (diagnosis.results, diagnosis.failures.first()?);
    let fingerprint = Fingerprint::of(results);
    let never_removes = never_removes(results.function, shown);
    let fitting = |ignored: Option<usize>| -> Vec<&Mistake> {
        let ours = fingerprint.without(ignored);
        let is_alike = |theirs: &Fingerprint| theirs.without(ignored).matches(&ours);
        known
            .iter()
            .filter(|mistake| mistake.function == results.function.name())
            .filter(|mistake| never_removes || !mistake.never_removes)
            .filter(|mistake| mistake.explains(shown) && mistake.fingerprints.iter().any(is_alike))
            .collect()
    };
    let mut fits = fitting(None);
    if fits.is_empty() {
        // Code often has a slip of its own for n = 0, beside the mistake that matters.
        fits = fitting(index_of_size_0(results));
    }
    if fits.iter().any(|mistake| mistake.never_removes) {
        fits.retain(|mistake| mistake.never_removes);
    }
    (fits.len() == 1).then(|| fits[0])
}

/// Which word of a fingerprint is for the test of n = 0.
fn index_of_size_0(results: &FunctionResults) -> Option<usize> {
    let tests = results.outcomes.iter().map(|(test, _)| test);
    tests
        .filter(|test| is_fingerprinted(results.function, test))
        .position(|test| {
            test.length == 1
                && marking::call_at(test, 0)
                    .is_some_and(|(arguments, _)| arguments == [Value::Number(0)])
        })
}

/// Whether the failing call placed pieces on one board, and took none back.
fn never_removes(function: &Function, failure: &Failure) -> bool {
    // A driver's own calls on `Board` are counted too.
    function.driver.is_none()
        && failure
            .call
            .rerun
            .tally
            .is_some_and(|tally| tally.places >= 2 && tally.removes == 0 && tally.boards <= 1)
}

#[cfg(test)]
mod tests;
