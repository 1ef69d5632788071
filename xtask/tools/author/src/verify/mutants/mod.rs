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
use grader::{Cancel, Grader, parallel};
use protocol::Test;

use self::swaps::Mutant;
use crate::verify::catalogue::Catalogue;
use crate::verify::faults::Faults;

#[derive(Clone, Copy, PartialEq)]
enum MutantOutcome {
    DoesNotCompile,
    Caught,
    Survives,
    /// It passes the tests, but is wrong on other boards.
    Escapes,
}

pub fn run(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<Faults> {
    let mut faults = Faults::new();
    let mut outcomes = Vec::new();
    for exercise in exercises {
        let held_out = held_out::tests(exercise);
        let mutants = mutants_of(grader, exercise, catalogue)?;
        let found = parallel::map(&mutants, |(_, _, work)| {
            try_mutant(grader, exercise, work, &held_out)
        });
        for ((id, change, _), outcome) in mutants.iter().zip(found) {
            let outcome = outcome?;
            match outcome {
                MutantOutcome::Survives => {
                    term::say(&format!("survives: {} {id}: {change}", exercise.id))?
                }
                MutantOutcome::Escapes => faults.push(format!(
                    "a wrong mutant of {id} passes {}: {change}. Add a test that it fails",
                    exercise.id
                )),
                _ => {}
            }
            outcomes.push(outcome);
        }
    }
    let count = |wanted| {
        outcomes
            .iter()
            .filter(|&&outcome| outcome == wanted)
            .count()
    };
    term::say(&format!(
        "\n{} mutants compile: {} caught, {} survive, {} escape.\n\
         Read the survivors: each should be a change that leaves the answers right.",
        outcomes.len() - count(MutantOutcome::DoesNotCompile),
        count(MutantOutcome::Caught),
        count(MutantOutcome::Survives),
        count(MutantOutcome::Escapes),
    ))?;
    Ok(faults)
}

/// The id of its original, what was changed, and the mutant.
fn mutants_of(
    grader: &Grader,
    exercise: &Exercise,
    catalogue: &Catalogue,
) -> Result<Vec<(String, String, Work)>> {
    let solution = grader
        .course()
        .work(&grader.course().solutions_dir()?, exercise);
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

fn try_mutant(
    grader: &Grader,
    exercise: &Exercise,
    work: &Work,
    held_out: &[Test],
) -> Result<MutantOutcome> {
    let cancel = &Cancel::default();
    Ok(match grader.grade(exercise, work, cancel)?.status {
        Status::Error => MutantOutcome::DoesNotCompile,
        Status::Failed | Status::Todo => MutantOutcome::Caught,
        Status::Passed if held_out.is_empty() => MutantOutcome::Survives,
        Status::Passed => match grader
            .assess(exercise, work, held_out, cancel)?
            .report
            .status
        {
            Status::Passed => MutantOutcome::Survives,
            _ => MutantOutcome::Escapes,
        },
    })
}
