//! `verify --mutants`: wrong answers that nobody chose.
//!
//! Every correct answer is changed in one small way at a time. A mutant that passes
//! is either still right or shows a gap in the tests, so a threat function is tried
//! again on far more boards. A solver's tests already cover every size it must handle.

mod held_out;
mod swaps;

use std::collections::HashSet;

use anyhow::Result;
use course::{Exercise, Source, Work};
use grader::report::Status;
use grader::{Cancel, Grader, parallel, view};
use protocol::Test;

use crate::Faults;
use crate::catalogue::Catalogue;
use swaps::Mutant;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    DoesNotCompile,
    Caught,
    Survives,
    /// It passes the tests, but is wrong on other boards.
    Escapes,
}

pub fn run(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<Faults> {
    let mut faults = Faults::new();
    let mut fates = Vec::new();
    for exercise in exercises {
        let held_out = held_out::tests(exercise);
        let mutants = mutants_of(grader, exercise, catalogue)?;
        let found = parallel::map(&mutants, |(_, _, work)| {
            fate(grader, exercise, work, &held_out)
        });
        for ((id, change, _), fate) in mutants.iter().zip(found) {
            let fate = fate?;
            match fate {
                Fate::Survives => view::say(&format!("survives: {} {id}: {change}", exercise.id)),
                Fate::Escapes => faults.push(format!(
                    "a wrong mutant of {id} passes {}: {change}. Add a test that it fails",
                    exercise.id
                )),
                _ => {}
            }
            fates.push(fate);
        }
    }
    let count = |wanted| fates.iter().filter(|&&fate| fate == wanted).count();
    view::say(&format!(
        "\n{} mutants compile: {} caught, {} survive, {} escape.\n\
         Read the survivors: each should be a change that leaves the answers right.",
        fates.len() - count(Fate::DoesNotCompile),
        count(Fate::Caught),
        count(Fate::Survives),
        count(Fate::Escapes),
    ));
    Ok(faults)
}

/// The id of its original, what was changed, and the mutant.
fn mutants_of(
    grader: &Grader,
    exercise: &Exercise,
    catalogue: &Catalogue,
) -> Result<Vec<(String, String, Work)>> {
    let solution = Work::read(&grader.course, &grader.course.solutions_dir()?, exercise);
    let styles = catalogue
        .right
        .iter()
        .filter(|right| right.exercise.id == exercise.id);
    let styles = styles.map(|right| (&*right.id, &right.work));
    let mut mutants = Vec::new();
    // A style keeps whatever it does not replace of the solution. That is mutated once.
    let mut seen = HashSet::new();
    for (id, work) in [("solution", &solution)].into_iter().chain(styles) {
        for Mutant {
            change,
            function,
            text,
        } in swaps::mutants(work.exercise.text())?
        {
            if seen.insert(function) {
                let work = Work::new(Source::Text(text), work.helpers.clone());
                mutants.push((id.to_string(), change, work));
            }
        }
    }
    Ok(mutants)
}

fn fate(grader: &Grader, exercise: &Exercise, work: &Work, held_out: &[Test]) -> Result<Fate> {
    let cancel = &Cancel::default();
    Ok(match grader.grade(exercise, work, cancel)?.status {
        Status::Error => Fate::DoesNotCompile,
        Status::Failed | Status::Todo => Fate::Caught,
        Status::Passed if held_out.is_empty() => Fate::Survives,
        Status::Passed => match grader
            .assess_on(held_out, exercise, work, cancel)?
            .report
            .status
        {
            Status::Passed => Fate::Survives,
            _ => Fate::Escapes,
        },
    })
}
