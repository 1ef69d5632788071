//! Audits one exercise's stub, solution and tests.

use anyhow::{Context, Result};
use course::{Exercise, Source, Work};
use grader::catalogue::Catalogue;
use grader::report::{Cause, Status, TestReport};
use grader::{Grader, Profile, Recipe};

use super::verdict::{Faults, fresh_verdict, is_stub, outcome};
use super::{coverage, syntax, tracing};

/// Why no answer key can be recorded from the exercise's tests, if none can.
pub fn unusable_tests(grader: &Grader, exercise: &Exercise) -> Result<Option<String>> {
    let record = || {
        grader
            .answer_key(exercise)
            .and_then(|_| grader.private_answer_key(exercise))
    };
    if record().is_ok() {
        return Ok(None);
    }
    // The tests are to blame only if they fail again on a machine that can build a program.
    let stub = grader.course().own_work(exercise);
    grader.build(Recipe::new(exercise, &stub, Profile::Debug))?;
    Ok(record().err().map(|error| format!("{error:#}")))
}

pub fn audit(grader: &Grader, exercise: &Exercise, catalogue: &Catalogue) -> Result<Faults> {
    let (course, name) = (grader.course(), exercise.file_name());
    let mut faults = coverage::audit(exercise, &grader.answer_key(exercise)?);

    let mut stub = course.work(&course.stubs_dir(), exercise);
    if stub.exercise == Source::Missing {
        // `--update` copies only a sound stub, so the fault is in the original.
        stub = course.own_work(exercise);
    }
    let report = fresh_verdict(grader, exercise, &stub)?;
    if !is_stub(exercise, &report) {
        faults.push(format!(
            "the stub {name} must reach a todo!() in every test, but for those of a \
             function with `given = true`. {}",
            outcome(&report)
        ));
    }
    faults.extend(remarks(grader, exercise, &stub, "stub")?);

    // With the stub's `helpers.rs`, since a student starts from that.
    let solution = Work {
        helpers: stub.helpers.clone(),
        ..course.work(&course.solutions_dir()?, exercise)
    };
    let report = fresh_verdict(grader, exercise, &solution)?;
    if report.status != Status::Passed {
        faults.push(format!(
            "solutions/{name} does not pass. {}",
            outcome(&report)
        ));
        return Ok(faults);
    }
    let private = grader.private_answer_key(exercise)?;
    if !private.is_empty() {
        let report = grader.assess(exercise, &solution, &private)?.report;
        let is_wrong = |test: &TestReport| test.cause.is_some_and(|cause| cause != Cause::Timeout);
        if report.tests.iter().any(is_wrong) {
            faults.push(format!(
                "solutions/{name} fails a test in solutions/private/. {}",
                outcome(&report)
            ));
        }
    }
    faults.extend(remarks(grader, exercise, &solution, "solution")?);
    faults.extend(
        tracing::fault(grader, exercise, &solution)?
            .map(|fault| format!("solutions/{name} {fault}")),
    );
    if syntax::outline(stub.exercise.text()).ok() != syntax::outline(solution.exercise.text()).ok()
    {
        faults.push(format!(
            "the stub and the solution of {name} differ in a comment or a public item. \
             Only bodies, imports and private helpers may differ"
        ));
    }

    let mut ran: Vec<_> = report.tests.iter().map(|test| &test.name).collect();
    for written in syntax::test_names(&files::read_text(&course.tests_file(exercise))?)? {
        match ran.iter().position(|name| **name == written) {
            Some(index) => {
                ran.swap_remove(index);
            }
            None => faults.push(format!("the test {written} in tests/{name} did not run")),
        }
    }

    if catalogue.mistakes(exercise).is_empty() {
        faults.push(format!(
            "nothing shows that tests/{name} can fail. Add a mistake to solutions/catalogue/"
        ));
    }
    Ok(faults)
}

fn remarks(grader: &Grader, exercise: &Exercise, work: &Work, role: &str) -> Result<Faults> {
    let remarks = grader.lint(exercise, work)?;
    let remarks = remarks.context("clippy is not installed. Run `rustup component add clippy`")?;
    let fault = |remark| format!("the {role} of {} has a warning:\n{remark}", exercise.id);
    Ok(remarks.into_iter().map(fault).collect())
}
