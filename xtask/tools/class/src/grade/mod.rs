//! `cargo xtask grade`: from a download of submissions to gradebooks and pages.
//!
//! ```text
//! intake -> enrol (roster, teams) -> batch (store, flags) -> gradebook (overrides) -> uploads, pages
//! ```

mod amount;
mod arguments;
mod assignment;
mod attention;
mod batch;
mod copies;
mod enrol;
mod flags;
mod gradebook;
mod gradescope;
mod interrupt;
mod jplag;
mod letter;
mod literals;
mod mistakes;
mod out;
mod overrides;
mod pages;
mod private_tests;
mod progress;
mod roster;
mod spreadsheet;
mod store;
mod student;
mod summary;
mod table;
mod teams;
mod uploads;

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Result, bail, ensure};
use course::{Course, checksums};
use grader::{Grader, Sandbox, view};
use term::{Arguments, Command, Exit};

use self::arguments::{Options, USAGE};
use self::assignment::Assignment;
use self::gradebook::Gradebook;
use self::interrupt::Interrupt;
use self::out::{GRADES, Out};
use self::overrides::Overrides;
use self::roster::Roster;
use self::store::Store;
use crate::intake;

pub const COMMAND: Command = Command {
    name: "grade",
    usage: USAGE,
    run: for_a_class,
};

/// Only `run_autograder` calls this. It is `grade`, and also writes `results.json`.
pub const GRADESCOPE: Command = Command {
    name: "gradescope",
    usage: USAGE,
    run: for_gradescope,
};

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Instructor,
    Gradescope,
}

fn for_a_class(arguments: Arguments) -> Result<Exit> {
    run(&Options::read(arguments)?, Destination::Instructor)
}

fn for_gradescope(arguments: Arguments) -> Result<Exit> {
    colored::control::set_override(false);
    run(&Options::read(arguments)?, Destination::Gradescope)
}

fn run(options: &Options, destination: Destination) -> Result<Exit> {
    let interrupt = Interrupt::listen()?;
    let course = Course::find()?;
    let assignment = Assignment::new(&course, options)?;
    let roster = options
        .roster
        .as_deref()
        .map(|path| Roster::read(path, &options.title))
        .transpose()?;
    let members = roster.iter().flat_map(|roster| &roster.members);
    let canvas_users: Vec<&str> = members.map(|member| &*member.person.canvas_id).collect();
    Out::check(options)?;
    checksums::warn_of_changes(&course);

    let read_class = |chosen: &BTreeMap<_, _>| -> Result<_> {
        let request = intake::Request {
            wanted: &assignment.wanted,
            others: &assignment.others,
            chosen,
            canvas_users: &canvas_users,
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
        students.sort_by(|a, b| a.id().cmp(b.id()));
        Ok((students, download.notes))
    };
    let (mut students, notes) = read_class(&BTreeMap::new())?;
    let overrides = Overrides::read(&options.out, &course, &assignment, &students)?;
    // Whose file an override chooses is known only once the class has been read.
    if !overrides.files.is_empty() {
        (students, _) = read_class(&overrides.files)?;
        overrides.ensure_files_were_found(&students)?;
    }

    let grader = grader(&course, options)?;
    let out = Out::open(&options.out)?;
    overrides::create_if_missing(&out)?;
    let store = Store::open(&out, options.fresh)?;
    let graded = batch::grade(&grader, &assignment, &students, &store, &interrupt)?;
    let outdated = overrides.outdated(&students, &out)?;
    let mut book = Gradebook::new(&assignment, &students, &graded, &overrides, &outdated);
    book.is_sandboxed = grader.is_sandboxed();
    book.notes.extend(notes);
    book.notes.extend(assignment.note_on_undone(&students));
    book.notes
        .extend(jplag::write(&out, &assignment, &students)?);
    book.add_flags(copies::flags(&course, &assignment, &students, &graded)?);

    out.write(GRADES, |file| Ok(serde_json::to_writer(file, &book)?))?;
    out.write("junit.xml", |file| Ok(writeln!(file, "{}", junit(&book))?))?;
    spreadsheet::write(&out, &book)?;
    let upload_advice = uploads::write(&out, &book, roster.as_ref())?;
    pages::write(&out, &book, &course, &upload_advice)?;
    if destination == Destination::Gradescope {
        let results = gradescope::results(&course, &book)?;
        out.write("results.json", |file| {
            Ok(serde_json::to_writer(file, &results)?)
        })?;
    }
    term::finish(&summary::text(
        &book,
        overrides.count(),
        &upload_advice,
        &options.out,
    ))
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

fn junit(book: &Gradebook) -> String {
    view::junit(book.students.iter().flat_map(|student| {
        student
            .exercises
            .iter()
            .map(|mark| (student.person.id.as_str(), mark.report))
    }))
}
