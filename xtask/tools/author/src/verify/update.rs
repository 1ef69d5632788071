//! `verify --update`: rewrites all that is generated from what an author writes.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use course::checksums::{self, CHECKSUMS};
use course::{Course, Exercise, MAIN, Source};
use grader::catalogue::{Catalogue, Unfit, Wrong};
use grader::mistakes::{self, Fingerprint, Mistake, Symptom};
use grader::{Grader, parallel};

use super::layout;
use super::verdict::{fresh_verdict, is_stub};

pub fn write(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<()> {
    let course = grader.course();
    for (path, text) in layout::crate_roots(course)? {
        replace(course, &path, &text)?;
    }
    for dir in [course.stubs_dir(), course.exercises_dir()] {
        if !dir.join(MAIN).exists() {
            replace(
                course,
                &dir.join(MAIN),
                &queens_author::main_stub(course, &[]),
            )?;
        }
    }
    replace(
        course,
        &course.root.join(CHECKSUMS),
        &checksums::document_accepting(course, exercises),
    )?;
    for exercise in exercises {
        copy_stub(grader, exercise)?;
        write_fingerprints(grader, exercise, catalogue)?;
    }
    Ok(())
}

/// Copies the file only if every function that a student must write still ends in `todo!()`.
fn copy_stub(grader: &Grader, exercise: &Exercise) -> Result<()> {
    let course = grader.course();
    let work = course.own_work(exercise);
    let report = fresh_verdict(grader, exercise, &work)?;
    if is_stub(exercise, &report) {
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
    let tests = grader.answer_key(exercise)?;
    let behaviour = |wrong: &&Wrong| -> Result<Option<(Fingerprint, Symptom)>> {
        let assessment = grader.assess(exercise, &wrong.program.work, &tests)?;
        let mut all = assessment.behaviours.into_iter();
        Ok(all
            .find(|(name, ..)| *name == wrong.mistake.function)
            .map(|(_, fingerprint, symptom)| (fingerprint, symptom)))
    };
    let behaviours = parallel::try_map(&own, behaviour)?;
    let mut mistakes = catalogue.mistakes(exercise);
    let stored = mistakes::known(grader.course(), exercise).unwrap_or_default();
    for mistake in &mut mistakes {
        // What was recorded of a program that no longer fits is still how that mistake behaves.
        let is_unfit = |unfit: &Unfit| unfit.id == mistake.id && unfit.exercise.id == exercise.id;
        let is_same =
            |other: &&Mistake| (&other.id, &other.function) == (&mistake.id, &mistake.function);
        if catalogue.unfit.iter().any(is_unfit)
            && let Some(stored) = stored.iter().find(is_same)
        {
            mistake.fingerprints.clone_from(&stored.fingerprints);
            mistake.symptoms.clone_from(&stored.symptoms);
            continue;
        }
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
        files::put(path, text.as_bytes())?;
        term::say(&format!("wrote {}", course.shown(path)))?;
    }
    Ok(())
}
