//! Reports as JSON. This form is a contract, which `docs/reference.md` describes:
//! a field may be added, but none is removed or redefined.

use serde::Serialize;

use super::message::{plain, plain_all};
use crate::finding::FindingKind;
use crate::report::{Cause, ExerciseReport, Location, Report, Status, TestReport, TestStatus};

/// What `check --format json` prints.
pub fn document(report: &Report) -> String {
    let document = Document {
        version: 1,
        exercises: report.exercises.iter().map(Exercise::new).collect(),
    };
    serde_json::to_string_pretty(&document).expect("plain data with no maps")
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    exercises: Vec<Exercise<'a>>,
}

/// One exercise, as both `check` and `grades.json` have it.
#[derive(Serialize)]
pub struct Exercise<'a> {
    id: &'a str,
    status: Status,
    message: Option<String>,
    file: &'a str,
    location: Option<&'a Location>,
    mistake: Option<&'a str>,
    tests: Vec<Test<'a>>,
}

impl Exercise<'_> {
    /// The JSON form of `report`.
    pub fn new(report: &ExerciseReport) -> Exercise<'_> {
        let error = report.error.as_ref();
        Exercise {
            id: &report.id,
            status: report.status,
            message: error.map(|error| plain_all(&error.messages)),
            file: &report.file,
            location: error.and_then(|error| error.location.as_ref()),
            mistake: error.and_then(|error| Some(error.mistake.as_ref()?.id.as_str())),
            tests: report
                .tests
                .iter()
                .map(|test| Test::new(test, &report.file))
                .collect(),
        }
    }
}

#[derive(Serialize)]
struct Test<'a> {
    name: &'a str,
    function: &'a str,
    status: TestStatus,
    cause: Option<Cause>,
    message: Option<String>,
    board: Option<&'a [String]>,
    mistake: Option<&'a str>,
    call: Option<&'a str>,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
    output: Option<&'a str>,
    location: Option<&'a Location>,
    simplest: bool,
    finding: Option<FindingKind>,
    evidence: Vec<Evidence<'a>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    file: &'a str,
    line: Option<usize>,
    says: &'a str,
}

impl<'a> Test<'a> {
    /// `file` is the exercise's, which a fact with no line is about.
    fn new(report: &'a TestReport, file: &'a str) -> Test<'a> {
        let all = report
            .message
            .as_ref()
            .map_or(&[][..], |message| &message.evidence);
        let first_line = report
            .message
            .as_ref()
            .and_then(|message| message.first_excerpt());
        let evidence = all.iter().map(|evidence| {
            let excerpt = evidence.excerpt.as_ref().or(first_line);
            Evidence {
                file: excerpt.map_or(file, |excerpt| &excerpt.file),
                line: excerpt.map(|excerpt| excerpt.line),
                says: if evidence.says.is_empty() {
                    "This line ran."
                } else {
                    &evidence.says
                },
            }
        });
        Test {
            name: &report.name,
            function: &report.function,
            status: report.status,
            cause: report.cause,
            message: report.message.as_ref().map(plain),
            board: report.board.as_deref(),
            mistake: report.mistake.as_ref().map(|mistake| mistake.id.as_str()),
            call: report.call.as_ref().map(|call| call.pasteable.as_str()),
            expected: report.expected.as_deref(),
            actual: report.actual.as_deref(),
            output: report.output.as_deref(),
            location: report.location.as_ref(),
            simplest: report.is_simplest,
            finding: report.finding,
            evidence: evidence.collect(),
        }
    }
}
