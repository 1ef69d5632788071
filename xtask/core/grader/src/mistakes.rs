//! Recognises a known mistake by how a function behaves, never by its source text.
//!
//! `verify --update` runs each wrong program of the catalogue, and stores only its
//! fingerprint. So a student's copy knows the mistakes but holds none of the programs.

use std::fs;

use anyhow::{Context, Result};
use course::{Course, Exercise};
use serde::{Deserialize, Serialize};

use crate::explain::panic::PanicKind;
use crate::run::Mishap;
use crate::run::series::{ENOUGH_FAILURES, Run, Series, tells_mistakes_apart};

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
    pub(crate) fn of(series: &Series) -> Fingerprint {
        let mut mishaps = series.runs.iter().filter_map(|(_, run)| run.mishap());
        if mishaps.any(|mishap| *mishap == Mishap::StackOverflow) {
            return Fingerprint("stack-overflow".to_string());
        }
        let runs = series.runs.iter();
        let runs = runs.filter(|(test, _)| tells_mistakes_apart(series.function, test));
        let has_hung = series.has_hung();
        let words: Vec<String> = runs.map(|(_, run)| word(run, has_hung)).collect();
        Fingerprint(words.join(" "))
    }

    /// Whether both go wrong alike in every test that both finished.
    pub fn matches(&self, other: &Fingerprint) -> bool {
        let words = |print: &'_ Fingerprint| print.0.split(' ').map(String::from).collect();
        let (ours, theirs): (Vec<String>, Vec<String>) = (words(self), words(other));
        let known: Vec<_> = (ours.iter().zip(&theirs))
            .filter(|(a, b)| *a != UNKNOWN && *b != UNKNOWN)
            .collect();
        let needed = if known.len() == ours.len() {
            1
        } else {
            ENOUGH_FAILURES
        };
        ours.len() == theirs.len()
            && known.iter().all(|(a, b)| a == b)
            && known.iter().filter(|(a, _)| *a != PASSED).count() >= needed
    }
}

fn word(run: &Run, has_hung: bool) -> String {
    match (run, run.mishap()) {
        (Run::Passed(_), _) => PASSED.to_string(),
        (Run::Failed(trial, _), None) => format!("{:08x}", trial.marked.digest),
        (_, Some(Mishap::Panic(message, _))) => PanicKind::of(message).word().to_string(),
        (_, Some(mishap)) if !mishap.is_runaway() => "stopped".to_string(),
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
pub(crate) fn recognise<'a>(known: &'a [Mistake], series: &Series) -> Option<&'a Mistake> {
    let fingerprint = Fingerprint::of(series);
    let never_removes = never_removes(series).is_some();
    let mut fits: Vec<&Mistake> = (known.iter())
        .filter(|mistake| mistake.function == series.function.name())
        .filter(|mistake| never_removes || !mistake.never_removes)
        .filter(|mistake| mistake.fingerprints.iter().any(|f| f.matches(&fingerprint)))
        .collect();
    if fits.iter().any(|mistake| mistake.never_removes) {
        fits.retain(|mistake| mistake.never_removes);
    }
    (fits.len() == 1).then(|| fits[0])
}

/// How many pieces the simplest failing call placed, if it used one board and took none back.
pub(crate) fn never_removes(series: &Series) -> Option<u64> {
    // A driver's own calls on `Board` are counted too.
    if series.function.driver.is_some() {
        return None;
    }
    let tally = series.simplest()?.again.tally?;
    (tally.places >= 2 && tally.removes == 0 && tally.boards <= 1).then_some(tally.places)
}
