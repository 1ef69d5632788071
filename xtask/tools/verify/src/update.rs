//! `verify --update`: rewrites all that is generated from what an author writes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use course::{Course, Exercise, Source, Work};
use grader::mistakes::Fingerprint;
use grader::report::TestStatus;
use grader::{Cancel, Grader, parallel, view};

use crate::catalogue::{Catalogue, Wrong};
use crate::layout;

pub fn write(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<()> {
    let course = &grader.course;
    for (path, text) in layout::crate_roots(course)? {
        replace(course, &path, &text)?;
    }
    for exercise in exercises {
        copy_stub(grader, exercise)?;
        write_fingerprints(grader, exercise, catalogue)?;
    }
    Ok(())
}

/// Only a file that is all `todo` is copied, so an answer can never become the stub.
fn copy_stub(grader: &Grader, exercise: &Exercise) -> Result<()> {
    let course = &grader.course;
    let work = Work::read(course, &course.exercises_dir(), exercise);
    let tests = grader
        .assess(exercise, &work, &Cancel::default())?
        .report
        .tests;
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
    let own = Vec::from_iter(own);
    let fingerprint = |wrong: &&Wrong| -> Result<Option<Fingerprint>> {
        let assessment = grader.assess(exercise, &wrong.program.work, &Cancel::default())?;
        let mut all = assessment.fingerprints.into_iter();
        Ok(all
            .find(|(name, _)| *name == wrong.mistake.function)
            .map(|(_, print)| print))
    };
    let prints: Vec<_> = parallel::map(&own, fingerprint)
        .into_iter()
        .collect::<Result<_>>()?;
    let mut mistakes = catalogue.mistakes(exercise);
    for mistake in &mut mistakes {
        let made = own
            .iter()
            .zip(&prints)
            .filter(|(wrong, _)| wrong.mistake == *mistake);
        let mut prints = Vec::from_iter(made.filter_map(|(_, print)| print.clone()));
        prints.sort();
        prints.dedup();
        mistake.fingerprints = prints;
    }
    let text = serde_json::to_string_pretty(&mistakes)? + "\n";
    replace(
        &grader.course,
        &grader.course.mistakes_file(exercise),
        &text,
    )
}

fn replace(course: &Course, path: &Path, text: &str) -> Result<()> {
    if Source::read(path).text() != text {
        let shown = course.shown(path);
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, text).with_context(|| format!("{shown} cannot be written"))?;
        view::say(&format!("wrote {shown}"));
    }
    Ok(())
}
