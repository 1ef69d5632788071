//! `cargo xtask grade`: from a download of submissions to gradebooks and pages.
//!
//! ```text
//! download -> enrol (roster) -> account for each file (overrides) -> batch (store, flags)
//!          -> gradebook -> review (groups, copies) -> holds (history) -> uploads, pages
//! ```

mod assignment;
mod batch;
mod enrol;
mod flags;
mod gradebook;
mod gradescope;
mod history;
mod holds;
mod interrupt;
mod jplag;
mod letter;
mod literals;
mod mistakes;
mod options;
mod out;
mod overrides;
pub mod pages;
mod private_tests;
mod review;
mod roster;
mod summary;
mod uploads;

use anyhow::{Result, bail, ensure};
use course::{Course, checksums};
use grader::{Grader, Sandbox};
use term::{Arguments, Command, Exit};

use self::assignment::Assignment;
pub use self::batch::{Verdict, verdict};
use self::gradebook::Gradebook;
pub use self::history::History;
use self::interrupt::Interrupt;
use self::options::{Options, USAGE};
use self::out::Out;
use self::overrides::{Overrides, Sheet};
use self::roster::Roster;
use crate::canvas;
use crate::intake::Download;

pub const COMMAND: Command = Command {
    name: "grade",
    usage: USAGE,
    run: |arguments| run(arguments, Destination::Instructor),
};

/// Only `run_autograder` calls this. It is `grade`, and also writes `results.json`.
pub const GRADESCOPE: Command = Command {
    name: "gradescope",
    usage: USAGE,
    run: |arguments| run(arguments, Destination::Gradescope),
};

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Instructor,
    Gradescope,
}

fn run(arguments: Arguments, destination: Destination) -> Result<Exit> {
    let mut options = Options::read(arguments)?;
    grade(&mut options, destination).inspect_err(|_| out::withdraw_uploads(&options))
}

fn grade(options: &mut Options, destination: Destination) -> Result<Exit> {
    let history = History::read(&options.out)?;
    if options.submissions.as_os_str().is_empty() {
        options.repeat(history.options())?;
    }
    let interrupt = Interrupt::listen()?;
    let course = Course::find()?;
    let assignment = Assignment::new(&course, options)?;
    Out::check(options)?;
    checksums::warn_of_changes(&course);

    let (download, roster) = read_class(options, &assignment)?;
    let sheet = Sheet::read(&options.out)?;
    history.check_overrides(&options.out, sheet.row_count(), &assignment)?;
    let mut students = enrol::students(&download, roster.as_ref(), &sheet.owners())?;
    let overrides = Overrides::new(&sheet, &course, &assignment, &students)?;
    overrides.open_submissions(&mut students, &assignment.files)?;

    let grader = grader(&course, options)?;
    let out = Out::open(options)?;
    overrides::create_if_missing(&out)?;
    let graded = batch::grade(&grader, &assignment, &students, &out, &interrupt)?;
    let mut book = Gradebook::new(&assignment, &students, &graded, &overrides);
    book.is_sandboxed = grader.is_sandboxed();
    let reviews = review::apply(&mut book, &grader, &overrides)?;
    holds::apply(&mut book, &download, &overrides, &history);
    history.add_changes(&mut book, options);

    history.save(&out, &book, options)?;
    book.notes
        .extend(jplag::write(&out, &assignment, &students)?);
    book.upload_advice = uploads::write(&out, &book, roster.as_ref())?;
    pages::write(&out, &book, &reviews)?;
    if destination == Destination::Gradescope {
        let results = gradescope::results(&course, &book)?;
        out.write("results.json", results.to_string().as_bytes())?;
    }
    term::finish(&summary::text(&book, sheet.row_count(), &options.out))
}

/// The roster's ids help to read Canvas's file names, and Moodle's names help to read the roster.
fn read_class(options: &Options, assignment: &Assignment) -> Result<(Download, Option<Roster>)> {
    let path = options.roster.as_deref();
    let table = path.map(Roster::table).transpose()?;
    let users = table.as_ref().map(canvas::users).unwrap_or_default();
    let except: Vec<_> = path.into_iter().chain([&*options.out]).collect();
    let download = Download::read(&options.submissions, &assignment.files, &users, &except)?;
    ensure!(
        !download.uploads.is_empty(),
        "{} holds no submissions. Name the folder or zip that has a folder or a zip for each \
         student, or a download from Canvas, Moodle or Gradescope",
        options.submissions.display()
    );
    let read = |(path, table)| Roster::new(path, &table, assignment.title, &download);
    let roster = path.zip(table).map(read).transpose()?;
    Ok((download, roster))
}

fn grader(course: &Course, options: &Options) -> Result<Grader> {
    let mut grader = Grader::new(course.clone())?;
    if options.fresh {
        grader = grader.without_cache()?;
    }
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
