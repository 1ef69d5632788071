//! `cargo xtask diff`: a student's code beside the solution.

mod arguments;
mod behaviour;
mod changes;
mod handed_in;
mod pair;
mod patch;
mod screen;
mod style;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use course::{Course, Exercise, HELPERS, Work};
use grader::{Cancel, Grader, parallel, view};

use arguments::{Colour, Command, Options};
use pair::{Folders, Pair};

fn main() -> ExitCode {
    let Command::Diff(options) = Command::parse();
    if options.wants_patch() || options.color != Colour::Auto {
        colored::control::set_override(options.color == Colour::Always);
    }
    run(&options).unwrap_or_else(|error| view::refuse(&error))
}

fn run(options: &Options) -> Result<ExitCode> {
    let course = Course::find()?;
    let exercises = course.select(&options.words)?;
    let solutions = course.solutions_dir().context("`diff` cannot compare")?;
    let folders = match &options.dir {
        Some(dir) => Folders::foreign(dir, handed_in::read(&course, dir)?, solutions),
        None => Folders::own(&course, solutions),
    };
    let behaviours = match options.text_only {
        true => vec![String::new(); exercises.len()],
        false => behaviours(&course, &exercises, &folders)?,
    };

    let mut files = Vec::new();
    for (exercise, behaviour) in exercises.iter().zip(behaviours) {
        let pair = folders.pair(&exercise.file_name(), options.ignore_style)?;
        files.push((pair, behaviour));
    }
    if files.iter().any(|(pair, _)| pair.uses_helpers()) {
        files.push((folders.pair(HELPERS, options.ignore_style)?, String::new()));
    }
    for (pair, behaviour) in &files {
        show(pair, behaviour, options);
    }

    let unreadable = files.iter().find_map(|(pair, _)| pair.trouble());
    ensure!(unreadable.is_none(), "{}", unreadable.unwrap_or_default());
    let differs = files.iter().any(|(pair, _)| pair.differs());
    Ok(ExitCode::from(u8::from(differs)))
}

fn behaviours(course: &Course, exercises: &[&Exercise], folders: &Folders) -> Result<Vec<String>> {
    let mut grader = Grader::new(course.clone())?;
    let solutions = grader.grade_folder(&folders.solutions, exercises)?;
    if folders.is_foreign {
        grader = grader.sandboxed_if_possible();
    }
    let student = match &folders.handed_in {
        None => grader.grade_folder(&folders.student, exercises)?.exercises,
        Some(submission) => {
            let reports = parallel::map(exercises, |exercise| {
                let own = submission.source(&exercise.file_name());
                let work = Work::new(own, submission.source(HELPERS));
                grader.grade(exercise, &work, &Cancel::default())
            });
            reports.into_iter().collect::<Result<_>>()?
        }
    };
    let reports = student.iter().zip(&solutions.exercises);
    (exercises.iter().zip(reports))
        .map(|(exercise, (student, solution))| {
            let key = grader.key(exercise)?;
            Ok(behaviour::compare(exercise, &key, student, solution))
        })
        .collect()
}

fn show(pair: &Pair, behaviour: &str, options: &Options) {
    if options.wants_patch() {
        // A reader that has gone away changes nothing, not even the exit status.
        let _ = io::stdout().write_all(&patch::write(pair, behaviour));
    } else {
        let columns = options.side_by_side.then(|| options.width());
        view::say(&screen::draw(pair, behaviour, columns));
    }
}
