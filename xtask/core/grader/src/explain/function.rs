//! From how each function's tests went to what the report says of each test.

use course::{Exercise, Function, TestLimits, Work};
use protocol::Test;
use term::text::printable;

use super::failure::{self, Context};
use crate::answer_key;
use crate::diagnosis::Diagnosis;
use crate::message::Message;
use crate::mistakes::{self, Mistake};
use crate::report::{Location, TestReport, TestStatus};
use crate::run::{CallFailure, TestOutcome};

/// A report on each test of each function.
pub(crate) fn test_reports(
    exercise: &Exercise,
    work: &Work,
    diagnoses: &[Diagnosis],
    known: &[Mistake],
    limits: TestLimits,
) -> Vec<TestReport> {
    let mut reports = Vec::new();
    for diagnosis in diagnoses {
        let function = diagnosis.results.function;
        let failing_base = diagnoses
            .iter()
            .map(|other| other.results)
            .find(|other| other.is_base_of(function) && other.has_failed());
        let mistake = mistakes::recognise(known, diagnosis);
        let context = Context {
            exercise,
            work,
            diagnosis,
            mistake,
            limits,
        };
        for (test, outcome) in &diagnosis.results.outcomes {
            reports.push(match (outcome, failing_base) {
                (TestOutcome::Passed(_), _) => bare(function, test, TestStatus::Passed, None),
                (TestOutcome::Unfinished(run), _) => match &run.call_failure {
                    Some(CallFailure::Broken(name)) if name == function.name() => {
                        blocked(function, test, "the compile error")
                    }
                    Some(CallFailure::Broken(name)) => blocked(
                        function,
                        test,
                        &format!("the compile error in {}", printable(name)),
                    ),
                    other => {
                        let site = other.as_ref().and_then(CallFailure::site);
                        todo(function, test, site.map(|site| Location::new(site, work)))
                    }
                },
                (_, Some(base)) => blocked(function, test, base.function.name()),
                (TestOutcome::Skipped(earlier), None) => {
                    blocked(function, test, &format!("the test {earlier}"))
                }
                (TestOutcome::Failed(_, call), None) => failure::report(&context, test, call),
            });
        }
    }
    reports
}

/// The reports on a stub that nobody has touched.
pub(crate) fn untouched(exercise: &Exercise, tests: &[Test]) -> Vec<TestReport> {
    let mut reports = Vec::new();
    for function in &exercise.functions {
        let own = answer_key::tests_of(function, tests);
        reports.extend(own.map(|test| todo(function, test, None)));
    }
    reports
}

fn bare(
    function: &Function,
    test: &Test,
    status: TestStatus,
    message: Option<Message>,
) -> TestReport {
    TestReport {
        name: test.name.clone(),
        function: function.name().to_string(),
        status,
        message,
        ..TestReport::default()
    }
}

fn todo(function: &Function, test: &Test, location: Option<Location>) -> TestReport {
    let message = Message::new(format!("{} reaches a todo!().", function.name()));
    TestReport {
        location,
        ..bare(function, test, TestStatus::Todo, Some(message))
    }
}

fn blocked(function: &Function, test: &Test, cause: &str) -> TestReport {
    let message = Message::new(format!(
        "Fix {cause} first. This test of {} may depend on it.",
        function.name()
    ));
    bare(function, test, TestStatus::Blocked, Some(message))
}
