//! Audits one exercise's stub, solution and tests.

use anyhow::{Context, Result};
use course::{Exercise, Work, text};
use grader::report::{ExerciseReport, Status, TestStatus};
use grader::{Cancel, Grader};

use crate::catalogue::Catalogue;
use crate::folder::Folder;
use crate::{Faults, coverage, syntax};

pub fn audit(grader: &Grader, exercise: &Exercise, catalogue: &Catalogue) -> Result<Faults> {
    let (course, name) = (&grader.course, exercise.file_name());
    let assess = |work: &Work| {
        grader
            .assess(exercise, work, &Cancel::default())
            .map(|a| a.report)
    };
    let mut faults = coverage::audit(exercise, &grader.key(exercise)?);

    let folder = Folder::copy_of(course, &course.stubs_dir())?;
    let stub = folder.work(exercise);
    let report = assess(&stub)?;
    if report.status != Status::Todo || report.tests.iter().any(|t| t.status != TestStatus::Todo) {
        faults.push(format!(
            "the stub {name} must reach a todo!() in every test. {}",
            outcome(&report)
        ));
    }
    faults.extend(remarks(grader, exercise, &stub, "stub")?);

    folder.write(&name, &text::read(&course.solutions_dir()?.join(&name))?)?;
    let solution = folder.work(exercise);
    let report = assess(&solution)?;
    if report.status != Status::Passed {
        faults.push(format!(
            "solutions/{name} does not pass. {}",
            outcome(&report)
        ));
        return Ok(faults);
    }
    faults.extend(remarks(grader, exercise, &solution, "solution")?);
    if syntax::outline(stub.exercise.text()).ok() != syntax::outline(solution.exercise.text()).ok()
    {
        faults.push(format!(
            "the stub and the solution of {name} differ in a comment or a public item. \
             Only bodies, imports and private helpers may differ"
        ));
    }

    let mut ran = Vec::from_iter(report.tests.iter().map(|test| &test.name));
    for written in syntax::test_names(&text::read(&course.tests_file(exercise))?)? {
        match ran.iter().position(|name| **name == written) {
            Some(index) => drop(ran.swap_remove(index)),
            None => faults.push(format!("the test {written} in tests/{name} did not run")),
        }
    }

    let others = catalogue
        .wrong
        .iter()
        .filter(|wrong| wrong.program.exercise.id != exercise.id);
    for wrong in others {
        folder.put(&wrong.program)?;
    }
    if assess(&folder.work(exercise))?.status != Status::Passed {
        faults.push(format!(
            "solutions/{name} fails when the other exercises are wrong"
        ));
    }
    if catalogue.mistakes(exercise).is_empty() {
        faults.push(format!(
            "nothing shows that tests/{name} can fail. Add a mistake to solutions/catalogue/"
        ));
    }
    Ok(faults)
}

/// The verdict, and the first reason for it.
pub fn outcome(report: &ExerciseReport) -> String {
    let reasons = report
        .main_failures()
        .filter_map(|test| test.message.as_ref());
    let reason = report.message.iter().chain(reasons).next();
    let reason = reason
        .map(|reason| format!(":\n{reason}"))
        .unwrap_or_default();
    format!("Its verdict is \"{}\"{reason}", report.status.word())
}

fn remarks(grader: &Grader, exercise: &Exercise, work: &Work, role: &str) -> Result<Faults> {
    let remarks = grader.lint(exercise, work, &Cancel::default())?;
    let remarks = remarks.context("clippy is not installed. Run `rustup component add clippy`")?;
    let fault = |remark| format!("the {role} of {} has a warning:\n{remark}", exercise.id);
    Ok(remarks.into_iter().map(fault).collect())
}
