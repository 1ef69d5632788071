//! `cargo xtask check`.

mod options;
mod text;

use anyhow::Result;
use course::{Course, checksums};
use grader::{Cancel, Grader, view};
use term::{Arguments, Command, Exit};

use self::options::{Format, Options};

pub const COMMAND: Command = Command {
    name: "check",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Grades your exercises, and explains what fails.

Usage: cargo xtask check [EXERCISE...] [OPTIONS]

  cargo xtask check             all that is assigned, and the first failure
  cargo xtask check 3           one exercise
  cargo xtask check threats     one part
  cargo xtask check all         the whole course

Options:
  --all             list every failing test, and cut no explanation short
  --exercises DIR   grade a folder or a zip, in a sandbox where there is one
  --student NAME    whose work to take, if that holds a whole class
  --solutions       grade the files in solutions/
  --format FORMAT   text, json, junit or github

Exit status: 0 if all passed, 1 if work remains, 2 if it could not run.";

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    let course = Course::find()?;
    let exercises = course.select(&options.names)?;
    let dir = options.work.dir(&course)?;
    let grader = Grader::for_work_in(course.clone(), &dir)?;
    checksums::warn_of_changes(&course);
    let report = grader.grade_folder(&dir, &exercises)?;

    term::say(&match options.format {
        Format::Text => text::draw(&course, &exercises, &report, &options)?,
        Format::Json => view::json::document(&report),
        Format::Junit => view::junit(report.exercises.iter().map(|exercise| ("", exercise))),
        Format::Github => view::github::annotations(&report, &dir),
    })?;
    if options.format == Format::Github {
        view::github::append_summary(&report)?;
    }

    let is_done = report.first_unfinished().is_none();
    // What follows comes after the verdict is out, so that the verdict never waits for it.
    // A failure fills the screen, so only a pass has room for notes.
    if is_done && options.format == Format::Text && options.work.words().is_empty() {
        let note = exercises.iter().find_map(|exercise| {
            let work = course.work(&dir, exercise);
            let names = grader.failing_unit_tests(exercise, &work).ok()?;
            text::failing_unit_tests(exercise, &names)
                .or_else(|| view::prints_and_main(exercise, &work))
        });
        if let Some(note) = note {
            term::say(&note)?;
        }
    }
    if let [exercise] = exercises[..]
        && is_done
        && options.format == Format::Text
        && let Ok(Some(warnings)) =
            grader.lint(exercise, &course.work(&dir, exercise), &Cancel::default())
        && let Some(advice) = view::advice(exercise, &warnings)
    {
        term::say(&format!("\n{advice}"))?;
    }
    if options.format != Format::Github {
        course::prefetch(&course.workspace());
    }
    Ok(Exit::success_if(is_done))
}
