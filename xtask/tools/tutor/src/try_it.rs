//! `cargo xtask try`: the student's answer to a call of their choice, beside the right one.

use std::process::ExitCode;

use anyhow::Result;
use colored::Colorize;
use grader::build::Goal;
use grader::explain::text::{indented, printable, wrapped};
use grader::report::Status;
use grader::{Grader, view};
use oracle::Line;
use protocol::Mode;

use crate::arguments::Arguments;
use crate::call::{BORROWED, Outcome, Request, Subject, Trial};
use crate::unit_tests::could_not_build;

pub const USAGE: &str = "\
Calls your function on a board or size of your own, and shows its answer beside
the right one, with what it prints.

Usage: cargo xtask try EXERCISE [FUNCTION] ARGUMENT...

  cargo xtask try 3 \"Q../.Q./...\"       both functions, on every line
  cargo xtask try 3 \"Q../.Q./...\" 1 0   the line through row 1, column 0
  cargo xtask try 8 6                   count_queens(6)

Split a board's rows by /, spaces or lines. A piece is Q, q, R or 1, and an
empty square is . or 0. A size in the place of a board gives a sample board.";

pub fn run(grader: &Grader, arguments: Arguments) -> Result<ExitCode> {
    let request = Request::read(grader, "try", &arguments.words)?;
    let (exercise, truth) = (request.exercise, request.truth(grader));
    let subject = Subject::read(grader, exercise)?;
    let goal = match exercise.is_threat() {
        true => Goal::Quick,
        false => Goal::Optimised,
    };
    let program = match subject.build(goal)? {
        Ok(program) => program,
        Err(error) => return Ok(could_not_build(&error.message)),
    };

    let mut sections = Vec::from_iter(subject.credits().as_deref().map(wrapped));
    if request.is_example {
        sections.push(wrapped(BORROWED));
    }
    for questions in &request.questions {
        let trial = Trial::most_telling(&program, &truth, questions, Mode::Close)?;
        sections.push(section(&trial, questions.len()));
    }
    view::finish(&sections.join("\n\n"))
}

/// `trial` is the most telling of this many `calls`.
fn section(trial: &Trial, calls: usize) -> String {
    let mut message = trial.message();
    if calls > 1 && trial.outcome() == Outcome::Right {
        let kind = match trial.question.function.line {
            Some(line @ (Line::Row | Line::Column)) => line.name(),
            _ => "square",
        };
        message = message.note(format!(
            "it is right for every other {kind} of this board too"
        ));
    }
    let mut body = message.to_string();
    if !trial.called.output.is_empty() {
        body += &format!("\n\n{}", printed(trial));
    }
    let symbol = match trial.outcome() {
        Outcome::Right => view::symbol(Status::Passed),
        Outcome::Wrong => view::symbol(Status::Failed),
        Outcome::Todo => view::symbol(Status::Todo),
        Outcome::Unknown => "?".yellow(),
    };
    let title = wrapped(&trial.question.title()).bold();
    format!("{symbol} {title}\n\n{}", indented(&view::painted(&body), 2))
}

/// All that was kept of the student's prints. A failure shows only a few lines of them.
fn printed(trial: &Trial) -> String {
    let output = printable(&trial.called.output);
    let mut lines = vec!["your code printed:".to_string()];
    lines.extend(output.lines().map(|line| format!("| {line}")));
    if trial.called.is_output_cut {
        lines.push("(and more)".to_string());
    }
    lines.join("\n")
}
