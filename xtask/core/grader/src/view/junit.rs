//! Reports as JUnit XML, which most CI systems can show.

use term::text::xml_escaped;

use super::message::plain_all;
use crate::message::Message;
use crate::report::{ExerciseReport, TestStatus};

/// One suite for each report. Its owner's name, if not empty, starts the suite's.
///
/// A test that is still to do is a failure, since a CI system takes a skipped test for
/// green. A blocked one is skipped: the test that it waits on has failed.
pub fn junit<'a>(reports: impl IntoIterator<Item = (&'a str, &'a ExerciseReport)>) -> String {
    let (mut suites, mut all) = (String::new(), Vec::new());
    for (owner, exercise) in reports {
        let dot = if owner.is_empty() { "" } else { "." };
        let name = xml_escaped(&format!("{owner}{dot}{}", exercise.id));
        let cases = cases(exercise);
        let (totals, skipped) = (totals(&cases), count(&cases, "skipped"));
        suites += &format!("  <testsuite name=\"{name}\" {totals} skipped=\"{skipped}\">\n");
        suites.extend(cases.iter().map(|case| case.xml(&name, &exercise.file)));
        suites += "  </testsuite>\n";
        all.extend(cases);
    }
    let declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
    format!(
        "{declaration}\n<testsuites {}>\n{suites}</testsuites>",
        totals(&all)
    )
}

struct Case<'a> {
    name: String,
    /// The element that says why it did not pass.
    tag: Option<&'static str>,
    messages: &'a [Message],
}

fn cases(exercise: &ExerciseReport) -> Vec<Case<'_>> {
    let error = exercise.error.iter().map(|error| Case {
        name: "compiles".to_string(),
        tag: Some("error"),
        messages: &error.messages,
    });
    let tests = exercise.tests.iter().map(|test| Case {
        name: format!("{}::{}", test.function, test.name),
        tag: match test.status {
            TestStatus::Passed => None,
            TestStatus::Failed | TestStatus::Todo => Some("failure"),
            TestStatus::Blocked => Some("skipped"),
        },
        messages: test.message.as_slice(),
    });
    error.chain(tests).collect()
}

impl Case<'_> {
    fn xml(&self, suite: &str, file: &str) -> String {
        let mut body = String::new();
        if let Some(tag) = self.tag {
            let fact = self.messages.first().map_or("", |message| &message.fact);
            let (fact, text) = (xml_escaped(fact), xml_escaped(&plain_all(self.messages)));
            body = format!("<{tag} message=\"{fact}\">{text}</{tag}>");
        }
        let (name, file) = (xml_escaped(&self.name), xml_escaped(file));
        format!(
            "    <testcase classname=\"{suite}\" name=\"{name}\" \
             file=\"{file}\">{body}</testcase>\n"
        )
    }
}

fn totals(cases: &[Case]) -> String {
    let (failures, errors) = (count(cases, "failure"), count(cases, "error"));
    format!(
        "tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\"",
        cases.len()
    )
}

fn count(cases: &[Case], tag: &str) -> usize {
    cases.iter().filter(|case| case.tag == Some(tag)).count()
}
