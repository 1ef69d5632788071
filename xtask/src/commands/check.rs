//! `cargo xtask check`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use course::{Course, Exercise, Work};
use grader::explain::text::wrapped;
use grader::report::{Report, Status};
use grader::view::{self, Detail};
use grader::{Cancel, Grader};
use lexopt::ValueExt;

use crate::arguments::Arguments;

pub const USAGE: &str = "\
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

#[derive(Default)]
struct Options {
    words: Vec<String>,
    dir: Option<PathBuf>,
    solutions: bool,
    format: Format,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let options = Options::read(arguments)?;
    let course = Course::find()?;
    let exercises = course.select(&options.words)?;
    let mut grader = Grader::new(course.clone())?;
    let dir = match &options.dir {
        Some(dir) => {
            let shown = dir.display();
            ensure!(
                dir.is_dir(),
                "{shown} is not a folder. Name the one that holds the .rs files"
            );
            grader = grader.sandboxed_if_possible();
            course::exercises_in(dir)
        }
        None if options.solutions => course.solutions_dir()?,
        None => course.exercises_dir(),
    };
    let report = grader.grade_folder(&dir, &exercises)?;
    view::say(&match options.format {
        Format::Text => text(&course, &exercises, &report, &options)?,
        Format::Json => serde_json::to_string_pretty(&report)?,
        Format::Junit => view::junit(&[("", &report.exercises)]),
        Format::Github => view::github::annotations(&report, &dir),
    });
    if options.format == Format::Github {
        view::github::append_summary(&report)?;
    }
    let is_done = report.first_unfinished().is_none();
    // After the verdict is out, so that it never waits for clippy.
    if let ([exercise], true, Format::Text) = (&exercises[..], is_done, options.format) {
        let work = Work::read(&course, &dir, exercise);
        let remarks = grader
            .lint(exercise, &work, &Cancel::default())
            .unwrap_or_default();
        if let Some(advice) = view::advice(exercise, &remarks.unwrap_or_default()) {
            view::say(&format!("\n{advice}"));
        }
    }
    Ok(ExitCode::from(u8::from(!is_done)))
}

impl Options {
    fn read(arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        options.words = arguments.read(|option, parser| {
            match option {
                "--exercises" => options.dir = Some(parser.value()?.into()),
                "--solutions" => options.solutions = true,
                "--format" => options.format = format_named(&parser.value()?.string()?)?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        ensure!(
            !(options.solutions && options.dir.is_some()),
            "--exercises and --solutions name two folders. Give only one"
        );
        Ok(options)
    }
}

fn format_named(name: &str) -> Result<Format> {
    Ok(match name {
        "text" => Format::Text,
        "json" => Format::Json,
        "junit" => Format::Junit,
        "github" => Format::Github,
        _ => bail!("there is no format `{name}`. Use text, json, junit or github"),
    })
}

fn text(
    course: &Course,
    exercises: &[&Exercise],
    report: &Report,
    options: &Options,
) -> Result<String> {
    let graded = Vec::from_iter(exercises.iter().copied().zip(&report.exercises));
    let with = |wanted: fn(Status) -> bool| graded.iter().filter(move |(_, r)| wanted(r.status));
    let mut broken = with(|status| matches!(status, Status::Failed | Status::Error));
    let first = broken
        .clone()
        .chain(with(|status| status == Status::Todo))
        .next();

    let mut sections = Vec::new();
    if let [(exercise, report)] = graded[..] {
        sections.push(view::details(course, exercise, report, Detail::AllFailures));
    } else {
        sections.push(view::overview(course, &graded));
        let (shown, detail) = match options.words.is_empty() || broken.clone().next().is_none() {
            true => (Vec::from_iter(first), Detail::FirstFailure),
            false => (broken.by_ref().collect(), Detail::AllFailures),
        };
        sections.extend(
            shown
                .iter()
                .map(|(e, report)| view::details(course, e, report, detail)),
        );
    }
    let is_own = options.dir.is_none() && !options.solutions;
    if options.words.is_empty() {
        sections.extend(unassigned(course, exercises));
    }
    match first {
        Some((exercise, report)) if is_own => sections.push(view::next_step(exercise, report)),
        None if is_own => sections.push(view::painted(&onwards(course, exercises)?)),
        _ => {}
    }
    Ok(sections.join("\n\n"))
}

fn unassigned(course: &Course, assigned: &[&Exercise]) -> Option<String> {
    let more = course.exercises.len() - assigned.len();
    let sentence =
        format!("The course has {more} more, not assigned: `cargo xtask list` shows them.");
    (more > 0).then(|| wrapped(&sentence))
}

/// The next step when all that was graded has passed.
fn onwards(course: &Course, graded: &[&Exercise]) -> Result<String> {
    let last = graded.last().map_or(0, |exercise| exercise.number());
    let assigned = Vec::from_iter(course.assigned()?.into_iter().map(Exercise::number));
    let is_graded = |number: &usize| graded.iter().any(|exercise| exercise.number() == *number);
    // Whoever is past what is assigned goes on through the rest of the course.
    let is_on_the_way = |number: &usize| assigned.contains(number) || !assigned.contains(&last);
    let mut later = course
        .exercises
        .iter()
        .map(Exercise::number)
        .filter(|&number| number > last);
    Ok(match later.find(is_on_the_way) {
        Some(number) => {
            format!("next: on to exercise {number}, with `cargo xtask lesson {number}`")
        }
        None if assigned.iter().all(is_graded) => {
            "next: well done! To hand your work in, run `cargo xtask submit`".to_string()
        }
        None => "next: see where you stand, with `cargo xtask list`".to_string(),
    })
}
