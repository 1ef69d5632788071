//! One student's grade as Gradescope's `results.json`.

use anyhow::{Result, bail};
use course::Course;
use grader::report::Status;
use grader::view::{self, Verbosity};
use serde_json::{Value, json};
use term::text::{counted, wrapped};

use super::gradebook::{Gradebook, Mark};
use super::letter;

const NOT_FINAL: &str = "This work has no final score yet, for the reason below. Hand it in \
    again, or tell your instructor.";
/// Gradescope needs a total, and exports it. This one cannot be taken for a mark.
const HELD_TOTAL: f64 = -1.0;

pub fn results(course: &Course, book: &Gradebook) -> Result<Value> {
    colored::control::set_override(false);
    let [student] = &book.students[..] else {
        bail!(
            "an autograder grades one student, not {}",
            book.students.len()
        );
    };
    let mut tests: Vec<Value> = student
        .exercises
        .iter()
        .map(|mark| test(course, mark))
        .collect();
    let notes = student
        .notes
        .iter()
        .filter(|note| !note.contains("solutions/"));
    let mut notes: Vec<String> = notes.map(|note| wrapped(note)).collect();
    if student.is_held {
        notes.insert(0, wrapped(NOT_FINAL));
        for test in tests.iter_mut().filter_map(Value::as_object_mut) {
            test.retain(|field, _| !["score", "max_score"].contains(&field.as_str()));
        }
        // Gradescope shows the student no total while any test is hidden.
        let name = "Held for the instructor";
        tests.push(json!({ "name": name, "status": "failed", "visibility": "hidden" }));
    }
    Ok(json!({
        "score": if student.is_held { HELD_TOTAL } else { student.score },
        "output": notes.join("\n"),
        // The default is HTML, in which `Option<Board>` would be a tag.
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        // Flags are for the instructor, so they are not in the output.
        "extra_data": {
            "held": student.is_held,
            "provisional_score": student.score,
            "flags": student.flags,
            "kit_version": book.kit_version,
            "compiler_version": book.compiler_version,
        },
    }))
}

fn test(course: &Course, mark: &Mark) -> Value {
    let (exercise, report) = (mark.task.exercise, mark.report);
    let mut paragraphs = letter::private_failures(mark);
    // For a pass, `check` would point at the solution, and knows nothing of private tests.
    if report.status != Status::Passed {
        paragraphs.insert(
            0,
            view::details(course, exercise, report, Verbosity::FirstFailure),
        );
    } else if paragraphs.is_empty() {
        paragraphs.push(format!("All {} pass.", counted(report.tests.len(), "test")));
    }
    json!({
        "name": format!("{}: {}", exercise.id, exercise.title),
        "number": exercise.number().to_string(),
        "score": mark.score,
        "max_score": mark.max_score,
        "status": if mark.status() == Status::Passed { "passed" } else { "failed" },
        "output": paragraphs.join("\n\n"),
    })
}
