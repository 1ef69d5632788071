//! One answer of a class, and what it does wrong.

use course::{Exercise, Work};
use grader::report::{Cause, ExerciseReport, Status, TestStatus};
use term::text::capitalised;

use super::code::Code;

/// What one student, or one team, handed in for one exercise.
pub struct Answer<'a> {
    pub name: &'a str,
    pub work: Work,
    pub code: Vec<Code>,
    /// Equal for answers that are the same but for names and layout.
    pub canonical: String,
    pub report: &'a ExerciseReport,
    /// With the private tests, if they count.
    pub status: Status,
}

/// Equal for answers that do the same thing wrong.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub title: String,
    /// If nothing names the fault, what tells it from others: the answer to each test that failed.
    answers: Vec<(String, Option<String>)>,
}

impl<'a> Answer<'a> {
    pub fn new(
        name: &'a str,
        exercise: &Exercise,
        work: Work,
        report: &'a ExerciseReport,
        status: Status,
    ) -> Answer<'a> {
        let code = Code::of(exercise, &work);
        Answer {
            name,
            work,
            canonical: code.iter().map(Code::canonical).collect(),
            code,
            report,
            status,
        }
    }

    /// The first function that fails decides, since later ones may build on it. A finding comes
    /// before a known mistake, because it is the same however the code is written.
    pub fn fault(&self) -> Option<Fault> {
        let mut answers = Vec::new();
        let title = match (self.status, self.report.main_failures().next()) {
            (Status::Passed, _) => return None,
            (Status::Error, _) => "It does not compile".to_string(),
            (Status::Todo, _) => "It is not finished".to_string(),
            (Status::Failed, None) => "It fails a private test".to_string(),
            (Status::Failed, Some(failure)) => {
                let says = match (failure.finding, &failure.mistake) {
                    (Some(kind), _) => kind.summary(),
                    (None, Some(known)) => &known.says,
                    (None, None) => {
                        let tests = self.report.tests_of(&failure.function);
                        let failed = tests.filter(|test| test.status == TestStatus::Failed);
                        answers.extend(failed.map(|test| (test.name.clone(), test.actual.clone())));
                        of_cause(failure.cause.unwrap_or(Cause::WrongAnswer))
                    }
                };
                format!("{} ({})", capitalised(says), failure.function)
            }
        };
        Some(Fault { title, answers })
    }
}

pub fn of_cause(cause: Cause) -> &'static str {
    match cause {
        Cause::WrongAnswer => "The function gives a wrong answer",
        Cause::Panic => "The function panics",
        Cause::Timeout => "The function runs out of time",
        Cause::StackOverflow => "The function overflows its stack",
        Cause::Memory => "The function runs out of memory",
        Cause::Output => "The function prints without end",
        Cause::Exit => "The function ends the program",
        Cause::Abort => "The function crashes",
        Cause::Input => "The function reads from the keyboard",
        Cause::Process => "The function starts another program",
    }
}
