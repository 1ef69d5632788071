//! `verify --update`: rewrites all that is generated from what an author writes.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use course::checksums::{self, CHECKSUMS};
use course::{Course, Exercise, Source};
use grader::mistakes::{Fingerprint, Symptom};
use grader::report::TestStatus;
use grader::{Cancel, Grader, parallel};

use super::catalogue::{Catalogue, Wrong};
use super::layout;
use super::verdict::fresh_verdict;

pub fn write(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<()> {
    let course = grader.course();
    for (path, text) in layout::crate_roots(course)? {
        replace(course, &path, &text)?;
    }
    replace(
        course,
        &course.root.join(CHECKSUMS),
        &checksums::document(course),
    )?;
    for exercise in exercises {
        copy_stub(grader, exercise)?;
        write_fingerprints(grader, exercise, catalogue)?;
    }
    Ok(())
}

/// Only a file that is all `todo` is copied, so an answer can never become the stub.
fn copy_stub(grader: &Grader, exercise: &Exercise) -> Result<()> {
    let course = grader.course();
    let work = course.own_work(exercise);
    let tests = fresh_verdict(grader, exercise, &work)?.tests;
    if !tests.is_empty() && tests.iter().all(|test| test.status == TestStatus::Todo) {
        replace(
            course,
            &course.stubs_dir().join(exercise.file_name()),
            work.exercise.text(),
        )?;
    }
    Ok(())
}

fn write_fingerprints(grader: &Grader, exercise: &Exercise, catalogue: &Catalogue) -> Result<()> {
    let own = catalogue
        .wrong
        .iter()
        .filter(|wrong| wrong.program.exercise.id == exercise.id);
    let own: Vec<_> = own.collect();
    let (tests, cancel) = (grader.answer_key(exercise)?, Cancel::default());
    let behaviour = |wrong: &&Wrong| -> Result<Option<(Fingerprint, Symptom)>> {
        let assessment = grader.assess(exercise, &wrong.program.work, &tests, &cancel)?;
        let mut all = assessment.behaviours.into_iter();
        Ok(all
            .find(|(name, ..)| *name == wrong.mistake.function)
            .map(|(_, fingerprint, symptom)| (fingerprint, symptom)))
    };
    let behaviours = parallel::try_map(&own, behaviour)?;
    let mut mistakes = catalogue.mistakes(exercise);
    for mistake in &mut mistakes {
        let made = own
            .iter()
            .zip(&behaviours)
            .filter(|(wrong, _)| wrong.mistake == *mistake);
        let (fingerprints, symptoms): (BTreeSet<_>, BTreeSet<_>) =
            made.filter_map(|(_, behaviour)| behaviour.clone()).unzip();
        mistake.fingerprints = fingerprints.into_iter().collect();
        mistake.symptoms = symptoms.into_iter().collect();
    }
    let text = serde_json::to_string_pretty(&mistakes)? + "\n";
    replace(
        grader.course(),
        &grader.course().mistakes_file(exercise),
        &text,
    )
}

fn replace(course: &Course, path: &Path, text: &str) -> Result<()> {
    if Source::read(path).text() != text {
        files::create_parent(path)?;
        files::replace(path, text.as_bytes())?;
        term::say(&format!("wrote {}", course.shown(path)))?;
    }
    Ok(())
}
