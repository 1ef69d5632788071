//! Recognises a known mistake by how a function behaves, never by its source text.
//!
//! `verify --update` runs each wrong program of the catalogue, and stores only its
//! fingerprint. So a student's copy knows the mistakes but holds none of the programs.

use std::fs;

use anyhow::{Context, Result};
use course::{Course, Exercise};
use serde::{Deserialize, Serialize};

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
pub(crate) fn recognise<'a>(
    known: &'a [Mistake],
    results: &FunctionResults,
) -> Option<&'a Mistake> {
    let fingerprint = Fingerprint::of(results);
    let never_removes = never_removes(results).is_some();
    let mut fits: Vec<&Mistake> = known
        .iter()
        .filter(|mistake| mistake.function == results.function.name())
        .filter(|mistake| never_removes || !mistake.never_removes)
        .filter(|mistake| mistake.fingerprints.iter().any(|f| f.matches(&fingerprint)))
        .collect();
    if fits.iter().any(|mistake| mistake.never_removes) {
        fits.retain(|mistake| mistake.never_removes);
    }
    (fits.len() == 1).then(|| fits[0])
}

/// How many pieces the simplest failing call placed, if it used one board and took none back.
pub(crate) fn never_removes(results: &FunctionResults) -> Option<u64> {
    // A driver's own calls on `Board` are counted too.
    if results.function.driver.is_some() {
        return None;
    }
    let tally = results.simplest()?.rerun.tally?;
    (tally.places >= 2 && tally.removes == 0 && tally.boards <= 1).then_some(tally.places)
}

#[cfg(test)]
mod tests;
