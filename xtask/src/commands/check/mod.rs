//! `cargo xtask check`.

mod text;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use course::{Course, WorkDir};
use grader::{Cancel, Grader, view};
use term::{Arguments, Command, Exit};

pub const COMMAND: Command = Command {
    name: "check",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Grades your exercises, and explains what fails.

Usage: cargo xtask check [EXERCISE...] [OPTIONS]

  cargo xtask check             all that is assigned, and the first failure
  cargo xtask check 3           every failure of one exercise
  cargo xtask check threats     one part
  cargo xtask check all         the whole course

Options:
  --exercises DIR   grade the files in DIR, in a sandbox where there is one
  --solutions       grade the files in solutions/
  --format FORMAT   text, json, junit or github

Exit status: 0 if all passed, 1 if work remains, 2 if it could not run.";

#[derive(Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Github,
}

const FORMATS: [(&str, Format); 4] = [
    ("text", Format::Text),
    ("json", Format::Json),
    ("junit", Format::Junit),
    ("github", Format::Github),
];

#[derive(Default)]
struct Options {
    names: Vec<String>,
    dir: Option<PathBuf>,
    solutions: bool,
    format: Format,
}

impl Options {
    fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--exercises" => options.dir = Some(arguments.path()?),
                "--solutions" => options.solutions = true,
                "--format" => options.format = arguments.choice(&FORMATS)?,
                _ => return Err(arguments.unknown_option()),
            }
        }
        options.names = arguments.positionals()?;
        Ok(options)
    }
}

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    let course = Course::find()?;
    let exercises = course.select(&options.names)?;
    let dir = work_dir(&course, &options)?;
    let mut grader = Grader::new(course.clone())?;
    if let WorkDir::Foreign(_) = dir {
        grader = grader.sandboxed_if_possible();
    }
    let report = grader.grade_folder(&dir, &exercises)?;

    term::say(&match options.format {
        Format::Text => {
            let is_own = dir == course.exercises_dir();
            text::draw(
                &course,
                &exercises,
                &report,
                !options.names.is_empty(),
                is_own,
            )?
        }
        Format::Json => view::json::document(&report),
        Format::Junit => view::junit(report.exercises.iter().map(|exercise| ("", exercise))),
        Format::Github => view::github::annotations(&report, &dir),
    })?;
    if options.format == Format::Github {
        view::github::append_summary(&report)?;
    }

    let is_done = report.first_unfinished().is_none();
    // After the verdict is out, so that it never waits for clippy.
    if let [exercise] = exercises[..]
        && is_done
        && options.format == Format::Text
        && let Ok(Some(warnings)) =
            grader.lint(exercise, &course.work(&dir, exercise), &Cancel::default())
        && let Some(advice) = view::advice(exercise, &warnings)
    {
        term::say(&format!("\n{advice}"))?;
    }
    Ok(Exit::success_if(is_done))
}

fn work_dir(course: &Course, options: &Options) -> Result<WorkDir> {
    match &options.dir {
        Some(dir) => {
            ensure!(
                !options.solutions,
                "--exercises and --solutions name two folders. Give only one"
            );
            ensure!(
                dir.is_dir(),
                "{} is not a folder. Name the one that holds the .rs files",
                dir.display()
            );
            Ok(WorkDir::foreign(dir))
        }
        None if options.solutions => course.solutions_dir(),
        None => Ok(course.exercises_dir()),
    }
}
