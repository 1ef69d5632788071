//! Verdicts as plain data. Their JSON form is a contract: see `docs/reference.md`.

use serde::{Deserialize, Serialize};

/// What `check --format json` prints.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Report {
    /// The version of the format.
    pub version: u32,
    /// One entry for each exercise that was graded.
    pub exercises: Vec<ExerciseReport>,
}

impl Report {
    /// A report in the current format.
    pub fn new(exercises: Vec<ExerciseReport>) -> Report {
        Report {
            version: 1,
            exercises,
        }
    }

    /// The first exercise that has not passed.
    pub fn first_unfinished(&self) -> Option<&ExerciseReport> {
        self.exercises.iter().find(|e| e.status != Status::Passed)
    }
}

/// The verdict on one exercise.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct ExerciseReport {
    /// Such as `01_rows`.
    pub id: String,
    /// The verdict.
    pub status: Status,
    /// With [`Status::Error`], what is wrong.
    pub message: Option<String>,
    /// The student's file, as messages show it.
    pub file: String,
    /// With [`Status::Error`], where the first error is, if it has a place.
    pub location: Option<Location>,
    /// Empty with [`Status::Error`].
    pub tests: Vec<TestReport>,
}

impl ExerciseReport {
    /// For each function that failed, the failure that is simplest to look at.
    pub fn main_failures(&self) -> impl Iterator<Item = &TestReport> {
        self.tests.iter().filter(|test| test.simplest)
    }
}

/// The state of an exercise.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Every test passed.
    Passed,
    /// A test failed.
    Failed,
    /// No test failed, and a `todo!()` was reached.
    Todo,
    /// The file is missing, unreadable or does not compile.
    Error,
}

impl Status {
    /// How people are told of it.
    pub fn word(self) -> &'static str {
        match self {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Todo => "to do",
            Status::Error => "error",
        }
    }
}

/// The verdict on one test.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct TestReport {
    /// As in the file in `tests/`. Unique within a function.
    pub name: String,
    /// The student's function that it calls.
    pub function: String,
    /// The verdict.
    pub status: TestStatus,
    /// Why it failed.
    pub cause: Option<Cause>,
    /// The explanation, as plain text.
    pub message: Option<String>,
    /// The board that the message is about, one string for each row.
    pub board: Option<Vec<String>>,
    /// The id of the known mistake that the function's answers match.
    pub mistake: Option<String>,
    /// The failing call, as Rust text.
    pub call: Option<String>,
    /// The right answer, as Rust text.
    pub expected: Option<String>,
    /// The student's answer, as Rust text.
    pub actual: Option<String>,
    /// What the student's code printed during that call, capped.
    pub output: Option<String>,
    /// The student's line that panicked, or that holds the `todo!()`.
    pub location: Option<Location>,
    /// Whether this is the simplest failure of its function.
    pub simplest: bool,
}

/// The state of a test.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TestStatus {
    /// Every call gave the right answer.
    Passed,
    /// See its [`Cause`].
    Failed,
    /// It reached a `todo!()`.
    #[default]
    Todo,
    /// It waits on another function or on an earlier failure.
    Blocked,
}

/// Why a test failed.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The function returned, but wrongly.
    WrongAnswer,
    /// It panicked, or called a stand-in that it may not.
    Panic,
    /// It ran or slept too long.
    Timeout,
    /// It recursed too deeply.
    StackOverflow,
    /// It used too much memory.
    Memory,
    /// It printed without end.
    Output,
    /// It ended the program.
    Exit,
    /// It aborted or crashed.
    Abort,
    /// It read from standard input.
    Input,
    /// It started another program.
    Process,
}

/// A line in one of the student's files.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Location {
    /// The file, as messages show it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}
