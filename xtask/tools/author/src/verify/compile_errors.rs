//! Grades each program of the catalogue that must not compile.

use anyhow::Result;
use grader::catalogue::{Catalogue, Program};
use grader::report::{Status, TestStatus};
use grader::view::{self, Verbosity};
use grader::{Grader, compile_mistakes, parallel};

use super::verdict::{Faults, fresh_verdict, outcome};

/// A terminal's 24 lines, less the next step and the prompt.
const MAX_LINES: usize = 21;

pub fn run(grader: &Grader, catalogue: &Catalogue) -> Result<Faults> {
    let mut all = Faults::new();
    for (programs, is_near_miss, words) in [
        (&catalogue.uncompilable, false, "compile errors: recognised"),
        (
            &catalogue.near_misses,
            true,
            "near misses: not taken for that error",
        ),
    ] {
        let faults = parallel::try_map(programs, |program| fault(grader, program, is_near_miss))?;
        let faults: Faults = faults.into_iter().flatten().collect();
        let (total, sound) = (programs.len(), programs.len() - faults.len());
        term::say(&format!("{sound} of {total} {words}, on one screen"))?;
        all.extend(faults);
    }
    Ok(all)
}

fn fault(grader: &Grader, program: &Program, is_near_miss: bool) -> Result<Option<String>> {
    let Program { id, exercise, work } = program;
    let report = fresh_verdict(grader, exercise, work)?;
    let named = report
        .error
        .as_ref()
        .and_then(|error| error.mistake.as_ref());
    let is_named = named.is_some_and(|named| named.id == *id);
    let screen = view::details(grader.course(), exercise, &report, Verbosity::FirstFailure);
    let failed = report
        .tests
        .iter()
        .find(|test| test.status == TestStatus::Failed);
    let fault = if report.status != Status::Error {
        format!("must not compile. {}", outcome(&report))
    } else if is_near_miss && is_named {
        format!("has a near miss that is taken for it. {}", outcome(&report))
    } else if !is_near_miss && !is_named && !compile_mistakes::is_retired(id) {
        format!(
            "must be recognised as that compile error. {}",
            outcome(&report)
        )
    } else if screen.lines().count() > MAX_LINES {
        format!("does not fit a screen:\n{screen}")
    } else if screen.contains("/rustc/") {
        format!("shows a path inside the compiler:\n{screen}")
    } else if let Some(test) = failed {
        format!("fails {} too", test.function)
    } else {
        return Ok(None);
    };
    Ok(Some(format!("{id}, in {}, {fault}", exercise.id)))
}
