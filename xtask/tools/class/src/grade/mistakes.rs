//! Names each way to fail, so that those who fail alike can be counted and written to.

use grader::compile_mistakes;
use grader::report::{ExerciseReport, TestReport};
use serde::Serialize;

use crate::compare::of_cause;

/// One way in which an exercise fails.
pub struct Mistake<'a> {
    /// A known mistake's id, or else the kind of its finding, or else its cause.
    pub id: String,
    /// What it is, in the kit's words. None of them comes from the student's code.
    pub says: String,
    /// The failure that shows it. A compile error has none.
    pub failure: Option<&'a TestReport>,
}

pub fn of(report: &ExerciseReport) -> Vec<Mistake<'_>> {
    let mut mistakes = Vec::new();
    if let Some(error) = &report.error {
        let id = error
            .mistake
            .as_ref()
            .map_or("compile-error", |known| &known.id);
        let says = compile_mistakes::summary(id).unwrap_or("an error that the compiler explains");
        // A missing file is reported as an error too, but with no mistake and no location.
        if error.mistake.is_some() || error.location.is_some() {
            mistakes.push(Mistake {
                id: id.to_string(),
                says: says.to_string(),
                failure: None,
            });
        }
    }
    for failure in report.main_failures() {
        let (id, says) = match (&failure.mistake, failure.finding, failure.cause) {
            (Some(known), _, _) => (known.id.clone(), &*known.says),
            (None, Some(kind), _) => (id_of(kind), kind.summary()),
            (None, None, Some(cause)) => (id_of(cause), of_cause(cause)),
            (None, None, None) => continue,
        };
        mistakes.push(Mistake {
            id,
            says: says.to_string(),
            failure: Some(failure),
        });
    }
    mistakes
}

pub fn ids(report: &ExerciseReport) -> Vec<String> {
    of(report).into_iter().map(|mistake| mistake.id).collect()
}

/// A variant's name as JSON has it.
fn id_of(variant: impl Serialize) -> String {
    let name = serde_json::to_value(variant).unwrap_or_default();
    name.as_str().unwrap_or_default().replace('_', "-")
}
