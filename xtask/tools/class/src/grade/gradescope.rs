//! One student's grade as Gradescope's `results.json`.

use anyhow::{Result, bail};
use course::{Course, Exercise};
use grader::report::Status;
use grader::view::{self, Verbosity};
use serde_json::{Value, json};
use term::text::wrapped;

use super::gradebook::{Gradebook, Mark};

pub fn results(course: &Course, book: &Gradebook) -> Result<Value> {
    let [student] = &book.students[..] else {
        bail!(
            "an autograder grades one student, not {}",
            book.students.len()
        );
    };
    let marks = book.assignment.tasks.iter().zip(&student.exercises);
    let tests: Vec<Value> = marks
        .map(|(task, mark)| test(course, task.exercise, mark))
        .collect();
    let notes: Vec<String> = student.notes.iter().map(|note| wrapped(note)).collect();
    Ok(json!({
        "score": student.score,
        "output": notes.join("\n"),
        // The default is HTML, in which `Option<Board>` would be a tag.
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        // Flags are for the instructor, so they are not in the output.
        "extra_data": {
            "flags": student.flags,
            "kit_version": book.kit_version,
            "compiler_version": book.compiler_version,
        },
    }))
}

fn test(course: &Course, exercise: &Exercise, mark: &Mark) -> Value {
    json!({
        "name": format!("{}: {}", exercise.id, exercise.title),
        "number": exercise.number().to_string(),
        "score": mark.score,
        "max_score": mark.max_score,
        "status": if mark.report.status == Status::Passed { "passed" } else { "failed" },
        "output": view::details(course, exercise, mark.report, Verbosity::FirstFailure),
    })
}
