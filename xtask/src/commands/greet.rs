//! `cargo xtask` with no command: where you are, and what to type.

use anyhow::Result;
use colored::Colorize;
use course::Course;
use grader::{Grader, view};
use term::Exit;

const WELCOME: &str = "\
Can eight queens stand on a chessboard so that no two attack each other?
You will write the code that finds out, one small file at a time.";

pub fn run() -> Result<Exit> {
    supervisor::signals::exit_on_termination()?;
    let grader = Grader::new(Course::find()?)?;
    let exercises = grader.course().assigned()?;
    let report = grader.grade_folder(&grader.course().exercises_dir(), &exercises)?;
    let mut sections = vec![
        "Welcome to N-Queens in Rust.".bold().to_string(),
        WELCOME.to_string(),
        view::progress_bar(report.passed(), exercises.len()),
    ];
    sections.push(match report.first_unfinished() {
        Some(current) => {
            let exercise = grader.course().exercise(&current.id)?;
            let (number, file) = (exercise.number(), &current.file);
            format!(
                "You are at exercise {number}: {}.\n\n  \
                 1. Read its lesson   cargo xtask lesson {number}\n  \
                 2. Edit its file     {file}\n  \
                 3. Grade it          cargo xtask check\n\n\
                 `cargo xtask watch` grades on every save.",
                exercise.title
            )
        }
        None => "All that is assigned passes. `cargo xtask list` shows what else there is.".into(),
    });
    term::finish(&(sections.join("\n\n") + "\n`cargo xtask --help` lists every command."))
}
