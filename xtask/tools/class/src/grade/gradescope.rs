//! One student's grade as Gradescope's `results.json`.

use anyhow::{Result, bail};
use course::{Course, Exercise};
use grader::report::Status;
use grader::view::{self, Verbosity};
use serde_json::{Value, json};
use term::text::wrapped;

use super::gradebook::{Gradebook, Mark};
use super::letter::FAILS_PRIVATELY;

const NOT_FINAL: &str = "This work has no final score yet, for the reason below. Hand it in again, or tell your instructor.";

pub fn results(course: &Course, book: &Gradebook) -> Result<Value> {
    let [student] = &book.students[..] else {
        bail!(
            "an autograder grades one student, not {}",
            book.students.len()
        );
    };
    let marks = book.assignment.tasks.iter().zip(&student.exercises);
    let mut tests: Vec<Value> = marks
        .map(|(task, mark)| test(course, task.exercise, mark))
        .collect();
    let mut notes: Vec<String> = student.notes.iter().map(|note| wrapped(note)).collect();
    if student.is_held {
        notes.insert(0, wrapped(NOT_FINAL));
        for test in tests.iter_mut().filter_map(Value::as_object_mut) {
            test.retain(|field, _| !["score", "max_score"].contains(&field.as_str()));
        }
        // Gradescope needs a total, but shows the student none while any test is hidden.
        tests.push(json!({ "name": "Held for the instructor", "status": "failed", "visibility": "hidden" }));
    }
    Ok(json!({
        "score": student.score,
        "output": notes.join("\n"),
        // The default is HTML, in which `Option<Board>` would be a tag.
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        // Flags are for the instructor, so they are not in the output.
        "extra_data": {
            "held": student.is_held,
            "flags": student.flags,
            "kit_version": book.kit_version,
            "compiler_version": book.compiler_version,
        },
    }))
}

fn test(course: &Course, exercise: &Exercise, mark: &Mark) -> Value {
    let mut output = view::details(course, exercise, mark.report, Verbosity::FirstFailure);
    for name in mark.private_failures() {
        output += &format!("\n\n{name} {FAILS_PRIVATELY}.");
    }
    json!({
        "name": format!("{}: {}", exercise.id, exercise.title),
        "number": exercise.number().to_string(),
        "score": mark.score,
        "max_score": mark.max_score,
        "status": if mark.status() == Status::Passed { "passed" } else { "failed" },
        "output": output,
    })
}
