//! Reports as JUnit XML, which most CI systems can show.

use crate::explain::text::printable;
use crate::report::{ExerciseReport, Status, TestStatus};

/// One suite for each exercise of each owner, whose name (if not empty) starts the suite's.
///
/// A test that is still to do is a failure, since a CI system takes a skipped test for
/// green. A blocked one is skipped: the test that it waits on has failed.
pub fn junit(owners: &[(&str, &[ExerciseReport])]) -> String {
    let (mut suites, mut all) = (String::new(), Vec::new());
    for (owner, exercises) in owners {
        let dot = if owner.is_empty() { "" } else { "." };
        for exercise in *exercises {
            let name = escaped(&format!("{owner}{dot}{}", exercise.id));
            let cases = cases(exercise);
            let (totals, skipped) = (totals(&cases), count(&cases, "skipped"));
            suites += &format!("  <testsuite name=\"{name}\" {totals} skipped=\"{skipped}\">\n");
            suites.extend(cases.iter().map(|case| case.xml(&name, &exercise.file)));
            suites += "  </testsuite>\n";
            all.extend(cases);
        }
    }
    let declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
    let totals = totals(&all);
    format!("{declaration}\n<testsuites {totals}>\n{suites}</testsuites>")
}

struct Case<'a> {
    name: String,
    /// The element that says why it did not pass.
    tag: Option<&'static str>,
    message: Option<&'a str>,
}

fn cases(exercise: &ExerciseReport) -> Vec<Case<'_>> {
    let error = (exercise.status == Status::Error).then(|| Case {
        name: "compiles".to_string(),
        tag: Some("error"),
        message: exercise.message.as_deref(),
    });
    let tests = exercise.tests.iter().map(|test| Case {
        name: format!("{}::{}", test.function, test.name),
        tag: match test.status {
            TestStatus::Passed => None,
            TestStatus::Failed | TestStatus::Todo => Some("failure"),
            TestStatus::Blocked => Some("skipped"),
        },
        message: test.message.as_deref(),
    });
    error.into_iter().chain(tests).collect()
}

impl Case<'_> {
    fn xml(&self, suite: &str, file: &str) -> String {
        let message = escaped(self.message.unwrap_or_default());
        let fact = message.split("\n\n").next().unwrap_or_default();
        let fact = fact.replace('\n', " ");
        let body = (self.tag).map(|tag| format!("<{tag} message=\"{fact}\">{message}</{tag}>"));
        let (name, file, body) = (escaped(&self.name), escaped(file), body.unwrap_or_default());
        format!(
            "    <testcase classname=\"{suite}\" name=\"{name}\" file=\"{file}\">{body}</testcase>\n"
        )
    }
}

fn totals(cases: &[Case]) -> String {
    let (failures, errors) = (count(cases, "failure"), count(cases, "error"));
    let tests = cases.len();
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"")
}

fn count(cases: &[Case], tag: &str) -> usize {
    cases.iter().filter(|case| case.tag == Some(tag)).count()
}

/// Text as XML 1.0 can hold it, which is without control characters.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let text = text.replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
