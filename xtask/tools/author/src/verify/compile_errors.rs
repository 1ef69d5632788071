//! Grades each program of the catalogue that must not compile.

use anyhow::Result;
use grader::report::{Status, TestStatus};
use grader::view::{self, Verbosity};
use grader::{Grader, parallel};

use super::catalogue::{Catalogue, Program};
use super::faults::Faults;
use super::verdict::{fresh_verdict, outcome};

/// A terminal's 24 lines, less the next step and the prompt.
const MOST_LINES: usize = 21;

pub fn run(grader: &Grader, catalogue: &Catalogue) -> Result<Faults> {
    let programs = &catalogue.uncompilable;
    let faults: Faults = parallel::try_map(programs, |program| fault(grader, program))?
        .into_iter()
        .flatten()
        .collect();
    term::say(&format!(
        "{} compile errors: {} recognised, on one screen, and failing no other function",
        programs.len(),
        programs.len() - faults.len()
    ))?;
    Ok(faults)
}

fn fault(grader: &Grader, program: &Program) -> Result<Option<String>> {
    let report = fresh_verdict(grader, program.exercise, &program.work)?;
    let named = report
        .error
        .as_ref()
        .and_then(|error| error.mistake.as_ref());
    let screen = view::details(
        grader.course(),
        program.exercise,
        &report,
        Verbosity::FirstFailure,
    );
    let fault =
        if report.status != Status::Error || named.is_none_or(|named| named.id != program.id) {
            format!(
                "must be recognised as that compile error. {}",
                outcome(&report)
            )
        } else if screen.lines().count() > MOST_LINES {
            format!("does not fit a screen:\n{screen}")
        } else if let Some(test) = report
            .tests
            .iter()
            .find(|test| test.status == TestStatus::Failed)
        {
            format!("fails {} too", test.function)
        } else {
            return Ok(None);
        };
    Ok(Some(format!(
        "{}, in {}, {fault}",
        program.id, program.exercise.id
    )))
}
