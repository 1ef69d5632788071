//! From `grades.json` for one student to Gradescope's `results.json`.

use anyhow::{Context, Result, bail};
use course::Course;
use grader::explain::text::wrapped;
use grader::report::{ExerciseReport, Status};
use grader::view::{self, Detail};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Grades {
    kit_version: String,
    compiler_version: String,
    students: Vec<Student>,
}

#[derive(Deserialize)]
struct Student {
    score: f64,
    notes: Vec<String>,
    flags: Vec<String>,
    exercises: Vec<Mark>,
}

#[derive(Deserialize)]
struct Mark {
    #[serde(flatten)]
    report: ExerciseReport,
    score: f64,
    max_score: f64,
}

pub fn convert(course: &Course, grades: &str) -> Result<Value> {
    let grades: Grades = serde_json::from_str(grades).context("grades.json has a mistake")?;
    let [student] = &grades.students[..] else {
        bail!(
            "grades.json has {} students, not one",
            grades.students.len()
        );
    };
    let tests = student.exercises.iter().map(|mark| test(course, mark));
    let notes = Vec::from_iter(student.notes.iter().map(|note| wrapped(note)));
    Ok(json!({
        "score": student.score,
        "output": notes.join("\n"),
        // The default is HTML, in which `Option<Board>` would be a tag.
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests.collect::<Result<Vec<_>>>()?,
        // Flags are for the instructor, so they are not in the output.
        "extra_data": {
            "flags": student.flags,
            "kit_version": grades.kit_version,
            "compiler_version": grades.compiler_version,
        },
    }))
}

fn test(course: &Course, mark: &Mark) -> Result<Value> {
    let exercise = course.exercise(&mark.report.id)?;
    Ok(json!({
        "name": format!("{}: {}", exercise.id, exercise.title),
        "number": exercise.number().to_string(),
        "score": mark.score,
        "max_score": mark.max_score,
        "status": if mark.report.status == Status::Passed { "passed" } else { "failed" },
        "output": view::details(course, exercise, &mark.report, Detail::FirstFailure),
    }))
}
