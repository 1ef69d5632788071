//! Verdicts as plain data. Every [view](crate::view) draws from these.

use course::{Exercise, Function, Work};
use protocol::Site;
use serde::{Deserialize, Serialize};

use crate::finding::FindingKind;
use crate::message::Message;
pub use crate::run::Cause;

/// The verdicts on some exercises.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// One entry for each exercise that was graded.
    pub exercises: Vec<ExerciseReport>,
}

impl Report {
    /// The first exercise that has not passed.
    pub fn first_unfinished(&self) -> Option<&ExerciseReport> {
        self.exercises
            .iter()
            .find(|exercise| exercise.status != Status::Passed)
    }

    /// How many exercises have passed.
    pub fn passed(&self) -> usize {
        self.exercises
            .iter()
            .filter(|exercise| exercise.status == Status::Passed)
            .count()
    }
}

/// The verdict on one exercise.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct ExerciseReport {
    /// Such as `01_rows`.
    pub id: String,
    /// The verdict.
    pub status: Status,
    /// The student's file, as messages show it.
    pub file: String,
    /// With [`Status::Error`], what is wrong.
    pub error: Option<CompileError>,
    /// With [`Status::Error`], only those of the functions that have no error themselves.
    pub tests: Vec<TestReport>,
}

impl ExerciseReport {
    pub(crate) fn of_tests(
        exercise: &Exercise,
        work: &Work,
        tests: Vec<TestReport>,
    ) -> ExerciseReport {
        let any = |status| tests.iter().any(|test| test.status == status);
        let status = if any(TestStatus::Failed) || any(TestStatus::Blocked) {
            Status::Failed
        } else if any(TestStatus::Todo) {
            Status::Todo
        } else {
            Status::Passed
        };
        ExerciseReport {
            id: exercise.id.clone(),
            status,
            file: work.shown(&exercise.file_name()),
            error: None,
            tests,
        }
    }

    /// The verdict on work that could not be tested.
    pub fn of_error(exercise: &Exercise, work: &Work, error: CompileError) -> ExerciseReport {
        ExerciseReport {
            status: Status::Error,
            error: Some(error),
            ..ExerciseReport::of_tests(exercise, work, Vec::new())
        }
    }

    /// Why it could not be tested. Empty if it could.
    pub fn error_messages(&self) -> &[Message] {
        self.error.as_ref().map_or(&[], |error| &error.messages)
    }

    /// The tests of one function.
    pub fn tests_of(&self, function: &str) -> impl Iterator<Item = &TestReport> + Clone {
        self.tests
            .iter()
            .filter(move |test| test.function == function)
    }

    /// The function whose failure is shown, or else the first that is not finished.
    pub fn function_to_work_on<'a>(&self, exercise: &'a Exercise) -> &'a Function {
        let failing = self
            .main_failures()
            .next()
            .map(|test| test.function.as_str());
        let is_next = |function: &&Function| match failing {
            Some(name) => function.name() == name,
            None => !self.has_passed(function.name()),
        };
        exercise
            .functions
            .iter()
            .find(is_next)
            .unwrap_or(&exercise.functions[0])
    }

    /// Whether a function's tests ran, and all passed.
    pub fn has_passed(&self, function: &str) -> bool {
        let mut tests = self.tests_of(function).peekable();
        tests.peek().is_some() && tests.all(|test| test.status == TestStatus::Passed)
    }

    /// For each function that failed, the failure that is simplest to look at.
    pub fn main_failures(&self) -> impl Iterator<Item = &TestReport> {
        self.tests.iter().filter(|test| test.is_simplest)
    }
}

/// Why a student's file makes no program.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct CompileError {
    /// One for each changed signature, and one for all of the compiler's own errors.
    pub messages: Vec<Message>,
    /// Where the first error is, if it has a place.
    pub location: Option<Location>,
    /// The known mistake behind that error.
    pub mistake: Option<NamedMistake>,
}

impl From<Message> for CompileError {
    fn from(message: Message) -> CompileError {
        CompileError {
            messages: vec![message],
            location: None,
            mistake: None,
        }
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
    /// The explanation.
    pub message: Option<Message>,
    /// The sort of rule that its first wrong step breaks, if its run shows one.
    pub finding: Option<FindingKind>,
    /// The board that the message is about, one string for each row.
    pub board: Option<Vec<String>>,
    /// The known mistake that the function's answers match.
    pub mistake: Option<NamedMistake>,
    /// The failing call.
    pub call: Option<CallText>,
    /// The arguments after the exercise with which `trace` makes that call again.
    pub replay: Option<Vec<String>>,
    /// The right answer, as Rust text.
    pub expected: Option<String>,
    /// The student's answer, as Rust text.
    pub actual: Option<String>,
    /// What the student's code printed during that call, capped.
    pub output: Option<String>,
    /// The student's line that panicked, or that holds the `todo!()`.
    pub location: Option<Location>,
    /// Whether this is the failure of its function that is shown: the simplest that teaches.
    pub is_simplest: bool,
}

/// A known mistake that was recognised.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct NamedMistake {
    /// Its id in the catalogue.
    pub id: String,
    /// What the code appears to do.
    pub says: String,
    /// The question that leads to the fix.
    pub asks: String,
}

/// A call, in each [style](crate::explain::rust_text::Style).
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct CallText {
    /// Such as `has_row_threat(&"QQ/..".parse().unwrap(), 0)`.
    pub pasteable: String,
    /// Such as `has_row_threat(&board, 0)`.
    pub title: String,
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

/// A line in one of the student's files.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Location {
    /// The file, as messages show it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}

impl Location {
    pub(crate) fn new(site: &Site, work: &Work) -> Location {
        Location {
            file: work.shown(&site.file),
            line: site.line,
        }
    }
}
