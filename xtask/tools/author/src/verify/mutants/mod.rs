//! `verify --mutants`: wrong answers that nobody chose.
//!
//! Every correct answer is changed in one small way at a time. A mutant that passes
//! is either still right or shows a gap in the tests, so a threat function is tried
//! again on far more boards. A solver's tests already cover every size it must handle.
//! A mutant that fails shows how well a failure points at its cause.

mod held_out;
mod swaps;

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use course::{Exercise, Source, Work};
use grader::catalogue::Catalogue;
use grader::report::{ExerciseReport, Status};
use grader::view::{self, Verbosity};
use grader::{Grader, parallel};
use protocol::Test;

use self::swaps::Mutant;
use crate::verify::verdict::Faults;

#[derive(Clone, Copy, PartialEq)]
enum MutantOutcome {
    DoesNotCompile,
    /// It fails, and its screen quotes the changed line.
    Pinpointed,
    /// It fails, and its screen does not.
    Caught,
    Survives,
    /// It passes the tests, but is wrong on other boards.
    Escapes,
}

/// A mutant of the right answer with this id.
struct Subject<'a> {
    id: &'a str,
    original: &'a Work,
    mutant: Mutant,
}

pub fn run(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<Faults> {
    let mut faults = Faults::new();
    let mut by_group: BTreeMap<&str, Vec<MutantOutcome>> = BTreeMap::new();
    for exercise in exercises {
        let held_out = held_out::tests(exercise);
        let solution = grader
            .course()
            .work(&grader.course().solutions_dir()?, exercise);
        let subjects = subjects(exercise, &solution, catalogue)?;
        let outcomes = parallel::try_map(&subjects, |subject| {
            try_mutant(grader, exercise, subject, &held_out)
        })?;
        for (Subject { id, mutant, .. }, outcome) in subjects.iter().zip(outcomes) {
            let change = &mutant.change;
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
            by_group
                .entry(group(exercise, id))
                .or_default()
                .push(outcome);
        }
    }
    term::say(&summary(&by_group))?;
    Ok(faults)
}

fn group(exercise: &Exercise, style: &str) -> &'static str {
    if exercise.is_threat() {
        "threat functions"
    } else if exercise
        .functions
        .iter()
        .all(|function| function.kind.piece().is_none())
    {
        "other exercises"
    } else if style.starts_with("own-") {
        "solvers with their own state"
    } else {
        "solvers that search on a Board"
    }
}

fn summary(by_group: &BTreeMap<&str, Vec<MutantOutcome>>) -> String {
    let count = |outcomes: &[MutantOutcome], wanted| {
        outcomes
            .iter()
            .filter(|&&outcome| outcome == wanted)
            .count()
    };
    let failing = |outcomes| {
        count(outcomes, MutantOutcome::Pinpointed) + count(outcomes, MutantOutcome::Caught)
    };
    let all: Vec<MutantOutcome> = by_group.values().flatten().copied().collect();
    let mut text = format!(
        "\n{} mutants compile: {} caught, {} survive, {} escape.\n\
         Read the survivors: each should be a change that leaves the answers right.\n\n\
         How often a failure quotes the changed line:",
        all.len() - count(&all, MutantOutcome::DoesNotCompile),
        failing(&all),
        count(&all, MutantOutcome::Survives),
        count(&all, MutantOutcome::Escapes),
    );
    for (group, outcomes) in by_group {
        let (quoted, failing) = (
            count(outcomes, MutantOutcome::Pinpointed),
            failing(outcomes),
        );
        let percent = quoted * 100 / failing.max(1);
        text += &format!("\n  {group}: {quoted} of {failing} ({percent}%)");
    }
    text
}

fn subjects<'a>(
    exercise: &Exercise,
    solution: &'a Work,
    catalogue: &'a Catalogue,
) -> Result<Vec<Subject<'a>>> {
    let styles = catalogue
        .right
        .iter()
        .filter(|right| right.exercise.id == exercise.id);
    let styles = styles.map(|right| (&*right.id, &right.work));
    let mut subjects = Vec::new();
    // A style keeps whatever it does not replace of the solution. That is mutated once.
    let mut seen = HashSet::new();
    for (id, original) in [("solution", solution)].into_iter().chain(styles) {
        for mutant in swaps::mutants(original.exercise.text())? {
            if seen.insert(mutant.function.clone()) {
                subjects.push(Subject {
                    id,
                    original,
                    mutant,
                });
            }
        }
    }
    Ok(subjects)
}

fn try_mutant(
    grader: &Grader,
    exercise: &Exercise,
    subject: &Subject,
    held_out: &[Test],
) -> Result<MutantOutcome> {
    let source = Source::Text(subject.mutant.text.clone());
    let work = &Work::new(source, subject.original.helpers.clone());
    let report = grader.grade(exercise, work)?;
    Ok(match report.status {
        Status::Error => MutantOutcome::DoesNotCompile,
        Status::Failed if quotes_line(grader, exercise, &report, subject.mutant.line) => {
            MutantOutcome::Pinpointed
        }
        Status::Failed | Status::Todo => MutantOutcome::Caught,
        Status::Passed if held_out.is_empty() => MutantOutcome::Survives,
        Status::Passed => match grader.assess(exercise, work, held_out)?.report.status {
            Status::Passed => MutantOutcome::Survives,
            _ => MutantOutcome::Escapes,
        },
    })
}

/// Reads the screen and not the report, since a screen may leave lines out to fit.
fn quotes_line(grader: &Grader, exercise: &Exercise, report: &ExerciseReport, line: usize) -> bool {
    let screen = view::details(grader.course(), exercise, report, Verbosity::FirstFailure);
    let start = format!("{line} | ");
    screen
        .lines()
        .any(|row| row.trim_start().starts_with(&start))
}
