//! `cargo xtask try`: the student's answer to a call of their choice, beside the right one.

use anyhow::Result;
use colored::Colorize;
use course::WorkOptions;
use grader::finding::Finding;
use grader::report::Status;
use grader::{Build, Profile, view};
use oracle::Line;
use term::text::{indented, wrapped};
use term::{Arguments, Command, Exit};

use crate::call::{self, Comparison, FROM_THE_TESTS, Judgement, OwnFunction, Request, StudentCode};
use crate::could_not_build;

pub const COMMAND: Command = Command {
    name: "try",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Calls your function on a board or size of your own, and shows its answer beside
the right one, with what it prints.

Usage: cargo xtask try EXERCISE [FUNCTION] ARGUMENT... [OPTIONS]

  cargo xtask try 3 \"Q../.Q./...\"       both functions, on every line
  cargo xtask try 3 \"Q../.Q./...\" 1 0   the line through row 1, column 0
  cargo xtask try 8 6                   count_queens(6)
  cargo xtask try 5 sum_to 3            another function in your file
  cargo xtask try 'count_queens(6)'     a pasted `call:` line

Split a board's rows by /, spaces or lines. A piece is Q, q, R or 1, and an
empty square is . or 0. A size in the place of a board gives a sample board.

Options:
  --exercises DIR   call a folder's or a zip's code, sandboxed if possible
  --student NAME    whose work to take, if that holds a whole class
  --solutions       call the files in solutions/";

fn run(mut arguments: Arguments) -> Result<Exit> {
    arguments.treat_as_positional(call::is_value);
    let mut whose = WorkOptions::default();
    while let Some(option) = arguments.next_option()? {
        whose.read(&option, &mut arguments)?;
    }
    let (grader, dir) = &crate::start_grader_for(&whose)?;
    let words = arguments.positionals()?;
    let own_function = OwnFunction::named(grader.course(), dir, &words)?;
    let request = match &own_function {
        Some(function) => Request::of_own_function(function)?,
        None => Request::read(grader, dir, "try", &words)?,
    };
    let (exercise, answers) = (request.exercise, request.expected_answers(grader));
    let code = StudentCode::read(grader, dir, &request)?;
    let profile = if exercise.is_threat() {
        Profile::Debug
    } else {
        Profile::Opt3
    };
    let program = match code.build(profile)? {
        Build::Built(program) => program,
        Build::Failed(error) => return could_not_build(&error),
    };

    let mut sections = code
        .credits()
        .iter()
        .map(|credits| wrapped(credits))
        .collect::<Vec<_>>();
    if request.is_example {
        sections.push(wrapped(FROM_THE_TESTS));
    }
    let time = grader.course().limits.time();
    for calls in &request.calls {
        let comparison = Comparison::most_telling(&program, &answers, calls, time)?;
        let mut finding = None;
        if comparison.judgement() == Judgement::Wrong
            && let Some(recording) = comparison.record(grader)?
        {
            finding = comparison.finding(&recording);
        }
        sections.push(section(&comparison, finding.as_ref(), calls.len()));
    }
    term::finish(&sections.join("\n\n"))
}

/// `comparison` is the most telling of `count` calls.
fn section(comparison: &Comparison, finding: Option<&Finding>, count: usize) -> String {
    let mut message = comparison.message(finding);
    if count > 1 && comparison.judgement() == Judgement::Right {
        let kind = match comparison.call.function.kind.line() {
            Some(line @ (Line::Row | Line::Column)) => line.name(),
            _ => "square",
        };
        message = message.note(format!(
            "Your function is right for every other {kind} of this board too."
        ));
    }
    // What it printed may be long, so the answer comes last and stays on the screen.
    let mut printed = String::new();
    if !comparison.outcome.output.is_empty() {
        let more = if comparison.outcome.is_output_cut {
            "\n(and more)"
        } else {
            ""
        };
        printed = format!(
            "{}{more}\n\n",
            view::printed(&comparison.outcome.output, None)
        );
    }
    let symbol = match comparison.judgement() {
        Judgement::Right => view::symbol(Status::Passed),
        Judgement::Wrong => view::symbol(Status::Failed),
        Judgement::Todo => view::symbol(Status::Todo),
        Judgement::Unknown => "?".yellow(),
    };
    let title = wrapped(&comparison.call.title()).bold();
    format!(
        "{printed}{symbol} {title}\n\n{}",
        indented(&view::painted(&message), 2)
    )
}
