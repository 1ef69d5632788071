//! Recognises a known mistake by how a function behaves, never by its source text.
//!
//! `verify --update` runs each wrong program of the catalogue, and stores only its
//! fingerprint. So a student's copy knows the mistakes but holds none of the programs.

use std::fs;

use anyhow::{Context, Result};
use course::{Course, Exercise, Function};
use protocol::Value;
use serde::{Deserialize, Serialize};
use term::text::sentence;

use crate::diagnosis::Diagnosis;
use crate::finding::FindingKind;
use crate::run::{
    CallFailure, ENOUGH_FAILURES, FailingCall, FunctionResults, PanicKind, TestOutcome,
    is_fingerprinted,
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
    /// Whether a failure ends as this mistake's do, and its finding does not say otherwise.
    fn fits(&self, seen: &Symptom) -> bool {
        let agrees = |known: &Symptom| {
            known.ending == seen.ending
                && known
                    .kind
                    .zip(seen.kind)
                    .is_none_or(|(known, seen)| known == seen)
        };
        self.symptoms.is_empty() || self.symptoms.iter().any(agrees)
    }
}

/// How the failure that is shown goes.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Symptom {
    /// `wrong`, the kind of panic, or `stopped`.
    ending: String,
    /// The rule that it breaks, if its run shows one. Older files have a `finding` instead, of
    /// other kinds, which is not read.
    #[serde(default)]
    kind: Option<FindingKind>,
}

impl Symptom {
    pub(crate) fn of(diagnosis: &Diagnosis) -> Option<Symptom> {
        let (_, shown) = diagnosis.failures.first()?;
        let ending = match &shown.result {
            Ok(_) => "wrong",
            Err(CallFailure::Panic(message, _)) => PanicKind::of(message).word(),
            Err(_) => "stopped",
        };
        Some(Symptom {
            ending: ending.to_string(),
            kind: diagnosis
                .finding
                .as_ref()
                .map(|finding| finding.kind)
                .filter(|kind| kind.is_specific()),
        })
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

/// What a mistake `says`, for a student. Only the answers were compared, so it is not certain.
pub(crate) fn as_note(says: &str) -> String {
    sentence(&format!("answers like yours often mean that {says}"))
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
    let (results, (_, shown)) = (diagnosis.results, diagnosis.failures.first()?);
    let symptom = Symptom::of(diagnosis)?;
    let fingerprint = Fingerprint::of(results);
    let never_removes = never_removes(results.function, shown);
    let fitting = |ignored: Option<usize>| -> Vec<&Mistake> {
        let ours = fingerprint.without(ignored);
        let is_alike = |theirs: &Fingerprint| theirs.without(ignored).matches(&ours);
        known
            .iter()
            .filter(|mistake| mistake.function == results.function.name())
            .filter(|mistake| never_removes || !mistake.never_removes)
            .filter(|mistake| mistake.fits(&symptom) && mistake.fingerprints.iter().any(is_alike))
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
fn never_removes(function: &Function, call: &FailingCall) -> bool {
    // A driver's own calls on `Board` are counted too.
    function.driver.is_none()
        && call
            .rerun
            .tally
            .is_some_and(|tally| tally.places >= 2 && tally.removes == 0 && tally.boards <= 1)
}

#[cfg(test)]
mod tests;
