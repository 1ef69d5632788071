//! `cargo xtask grade`: from a download of submissions to gradebooks and pages.
//!
//! ```text
//! intake -> enrol (roster) -> batch (store, flags) -> gradebook (overrides) -> sheets, pages
//! ```

mod arguments;
mod assignment;
mod batch;
mod enrol;
mod flags;
mod gradebook;
mod literals;
mod out;
mod overrides;
mod pages;
mod progress;
mod roster;
mod sheets;
mod store;
mod summary;
mod table;

use std::collections::BTreeMap;
use std::env;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Parser;
use course::Course;
use grader::report::ExerciseReport;
use grader::{Grader, Sandbox, view};

use crate::arguments::{Command, Options};
use crate::assignment::Assignment;
use crate::gradebook::Gradebook;
use crate::out::Out;
use crate::overrides::Overrides;
use crate::progress::Watcher;
use crate::roster::Roster;
use crate::store::Store;

fn main() -> ExitCode {
    let Command::Grade(options) = Command::parse();
    run(&options).unwrap_or_else(|error| view::refuse(&error))
}

fn run(options: &Options) -> Result<ExitCode> {
    let course = Course::find()?;
    let assignment = Assignment::new(&course, options)?;
    let roster = options.roster.as_deref().map(Roster::read).transpose()?;
    Out::check(options)?;

    let read_class = |chosen: &BTreeMap<_, _>| -> Result<_> {
        let request = intake::Request {
            wanted: &assignment.wanted,
            others: &assignment.others,
            chosen,
            except: &options.out,
        };
        let download = intake::read(&options.submissions, &request)?;
        ensure!(
            !download.submissions.is_empty(),
            "{} holds no submissions. Name the folder or zip that has a folder or a zip for each \
             student, or a download from Canvas, Moodle or Gradescope",
            options.submissions.display()
        );
        let mut students = enrol::students(download.submissions, roster.as_ref());
        students.sort_by(|a, b| a.submission.person.id.cmp(&b.submission.person.id));
        Ok((students, download.notes))
    };
    let (mut students, notes) = read_class(&BTreeMap::new())?;
    let overrides = Overrides::read(&options.out, &course, &assignment, &students)?;
    // Whose file an override chooses is known only once the class has been read.
    if !overrides.files.is_empty() {
        (students, _) = read_class(&overrides.files)?;
        overrides.ensure_files_were_found(&students)?;
    }

    let watcher = Watcher::start()?;
    let grader = grader(&course, options)?;
    let out = Out::open(&options.out)?;
    let store = Store::open(&out, options.fresh)?;
    let graded = batch::grade(&grader, &assignment, &students, &store, watcher)?;
    let mut book = Gradebook::new(&assignment, &students, &graded, &overrides);
    book.is_sandboxed = !options.no_sandbox && !has_another_launcher();
    book.notes = notes;

    out.write("grades.json", |file| {
        Ok(serde_json::to_writer(file, &book)?)
    })?;
    out.write("junit.xml", |file| Ok(writeln!(file, "{}", junit(&book))?))?;
    sheets::write(&out, &book, roster.as_ref())?;
    pages::write(&out, &book, &course)?;
    view::finish(&summary::text(&book, overrides.count, &options.out))
}

fn grader(course: &Course, options: &Options) -> Result<Grader> {
    let grader = Grader::new(course.clone())?;
    if options.no_sandbox {
        return Ok(grader);
    }
    match Sandbox::find(course) {
        Ok(sandbox) => {
            sandbox.ensure_hidden(&[&options.submissions, &options.out])?;
            Ok(grader.sandboxed(sandbox))
        }
        Err(reason) => bail!(
            "submissions would run with all your rights, because there is no sandbox: \
             {reason:#}. Grade on Linux (see docs/sandbox.md), or pass --no-sandbox if this \
             machine holds nothing to protect"
        ),
    }
}

/// Gradescope's fallback only changes the user, which is no sandbox.
fn has_another_launcher() -> bool {
    env::var_os("QUEENS_LAUNCHER").is_some_and(|it| !Path::new(&it).ends_with("queens-sandbox"))
}

fn junit(book: &Gradebook) -> String {
    let reports = book.students.iter().map(|student| {
        let reports = student.exercises.iter().map(|mark| mark.report.clone());
        reports.collect::<Vec<ExerciseReport>>()
    });
    let reports = Vec::from_iter(reports);
    let owners = book.students.iter().zip(&reports);
    let owners = owners.map(|(student, reports)| (&*student.person.id, &reports[..]));
    view::junit(&Vec::from_iter(owners))
}
