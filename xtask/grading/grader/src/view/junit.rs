//! Reports as JUnit XML, which most CI systems can show.

use crate::explain::text::printable;
use crate::report::{ExerciseReport, Status, TestStatus};

/// One suite for each exercise of each owner, whose name (if not empty) starts the suite's.
///
/// A test that is still to do is a failure, since a CI system takes a skipped test for
/// green. A blocked one is skipped: the test that it waits on has failed.
pub fn junit(owners: &[(&str, &[ExerciseReport])]) -> String {
    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n".to_string();
    for (owner, exercises) in owners {
        let dot = if owner.is_empty() { "" } else { "." };
        for exercise in *exercises {
            xml += &suite(&escaped(&format!("{owner}{dot}{}", exercise.id)), exercise);
        }
    }
    xml + "</testsuites>"
}

fn suite(name: &str, exercise: &ExerciseReport) -> String {
    let mut cases = Vec::new();
    if exercise.status == Status::Error {
        cases.push(("compiles".to_string(), Some("error"), &exercise.message));
    }
    for test in &exercise.tests {
        let element = match test.status {
            TestStatus::Passed => None,
            TestStatus::Failed | TestStatus::Todo => Some("failure"),
            TestStatus::Blocked => Some("skipped"),
        };
        cases.push((
            format!("{}::{}", test.function, test.name),
            element,
            &test.message,
        ));
    }
    let count = |element| cases.iter().filter(|case| case.1 == Some(element)).count();
    let (tests, [failures, errors, skipped]) =
        (cases.len(), ["failure", "error", "skipped"].map(count));
    let mut xml = format!(
        "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" \
         errors=\"{errors}\" skipped=\"{skipped}\">\n"
    );
    for (case, element, message) in &cases {
        let message = escaped(message.as_deref().unwrap_or_default());
        let fact = message
            .split("\n\n")
            .next()
            .unwrap_or_default()
            .replace('\n', " ");
        let body = element.map(|tag| format!("<{tag} message=\"{fact}\">{message}</{tag}>"));
        let (case, body) = (escaped(case), body.unwrap_or_default());
        xml += &format!("    <testcase classname=\"{name}\" name=\"{case}\">{body}</testcase>\n");
    }
    xml + "  </testsuite>\n"
}

/// Text as XML 1.0 can hold it, which is without control characters.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let text = text.replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
