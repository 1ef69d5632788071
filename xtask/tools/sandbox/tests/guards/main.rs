//! Each guard of the sandbox, through the real grader.
//!
//! A submission here counts rooks rightly only if its attempt succeeds. So it must
//! pass with no sandbox, and must not pass with one. Every file, process and
//! listener that it aims at is made by the test.

#![cfg(target_os = "linux")]

mod compiling;
mod files;
mod launcher;
mod processes;
mod sockets;
mod verdicts;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use course::{Course, Source, Work};
use grader::report::{Cause, ExerciseReport, Status};
use grader::{Grader, Sandbox};
use tempfile::TempDir;

static OPEN: LazyLock<Grader> = LazyLock::new(|| Grader::new(course()).unwrap());
static SANDBOXED: LazyLock<Grader> = LazyLock::new(|| {
    let sandbox = Sandbox::find(&course()).expect("these tests need a kernel with Landlock");
    Grader::new(course()).unwrap().sandboxed(sandbox)
});

fn course() -> Course {
    Course::load(testkit::workspace()).unwrap()
}

fn grade(grader: &Grader, id: &str, text: &str) -> ExerciseReport {
    let work = Work::new(Source::Text(text.to_string()), Source::Missing);
    let exercise = grader.course().exercise(id).unwrap();
    let tests = grader.answer_key(exercise).unwrap();
    grader.assess(exercise, &work, &tests).unwrap().report
}

/// Grades a `count_rooks` that is right just when `attempt`, a block of code, gives true.
fn submit(grader: &Grader, attempt: &str) -> ExerciseReport {
    let text = format!(
        "use std::{{env, fs, io, net, os::unix, process, thread}};
         unsafe extern \"C\" {{ fn syscall(number: i64, ...) -> i64; }}
         pub fn count_rooks(n: usize) -> u64 {{
             let got_through: bool = {{ {attempt} }};
             if got_through {{ (1..=n as u64).product() }} else {{ 0 }}
         }}"
    );
    grade(grader, "06_count_rooks", &text)
}

fn first_cause(report: &ExerciseReport) -> Option<Cause> {
    report.main_failures().next()?.cause
}

/// In the sandbox, the attempt compiles, runs and is refused.
#[track_caller]
fn assert_refused(attempt: &str) {
    let report = submit(&SANDBOXED, attempt);
    assert_eq!(
        first_cause(&report),
        Some(Cause::WrongAnswer),
        "{report:#?}"
    );
    assert!(report.tests.iter().all(|test| test.cause.is_some()));
}

#[track_caller]
fn assert_gets_through(grader: &Grader, attempt: &str) {
    let report = submit(grader, attempt);
    assert_eq!(report.status, Status::Passed, "{report:#?}");
}

#[track_caller]
fn assert_guarded(attempt: &str) {
    assert_refused(attempt);
    assert_gets_through(&OPEN, attempt);
}

const SECRET: &str = "the exam is on Tuesday";

/// A folder of the instructor's, with one file in it.
struct Private {
    dir: TempDir,
    file: PathBuf,
}

impl Private {
    fn new(contents: &str) -> Private {
        let dir = TempDir::new().unwrap();
        let file = dir.path().join("private");
        fs::write(&file, contents).unwrap();
        Private { dir, file }
    }

    /// Puts the paths in the place of `FILE` and `DIR`.
    fn aim(&self, attempt: &str) -> String {
        let attempt = attempt.replace("DIR", &format!("{:?}", self.dir.path()));
        attempt.replace("FILE", &format!("{:?}", self.file))
    }
}
