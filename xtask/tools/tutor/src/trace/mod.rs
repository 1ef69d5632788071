//! `cargo xtask trace`: replays one call of the student's function from its calls on `Board`.
//!
//! ```text
//! Comparison -> search | looks -> Trace -> player | text | html
//! ```

mod html;
mod looks;
mod model;
mod player;
mod search;
mod text;
mod tree;

use anyhow::{Result, ensure};
use course::Function;
use grader::Profile;
use grader::message::LARGEST_DRAWN;
use grader::message::Message;
use grader::{Build, view};
use oracle::Piece;
use protocol::{Mode, Value};
use term::text::wrapped;

use self::model::Trace;
use crate::call::{self, Comparison, FROM_THE_TESTS, Judgement, Request, StudentCode};
use crate::could_not_build;
use crate::pager::Pager;
use term::{Arguments, Command, Exit};

pub const COMMAND: Command = Command {
    name: "trace",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Replays your own code step by step: each piece that a solver places and removes,
or each square that a threat function looks at.

Usage: cargo xtask trace EXERCISE [FUNCTION] [ARGUMENT...] [--html FILE]

  cargo xtask trace 7 4                   find_queens(4)
  cargo xtask trace 8 5 --html tree.html  as a page, with the search tree
  cargo xtask trace 3 4                   a sample 4×4 board
  cargo xtask trace 3 \"Q../.Q./...\" 1 0   your own board and square

Keys: arrows step, Space plays, n next solution or fault, b begin, e end, q quit
A trace is cut after 5000 calls on Board.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let mut html = None;
    arguments.treat_as_positional(call::is_value);
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--html" => html = Some(arguments.path()?),
            _ => return Err(arguments.unknown_option()),
        }
    }
    let grader = &crate::start_grader()?;
    let request = Request::read(grader, "trace", &arguments.positionals()?)?;
    let (exercise, answers) = (request.exercise, request.expected_answers(grader));
    let questions = &request.questions;
    let size = questions[0][0].arguments.first().and_then(Value::number);
    ensure!(
        size.is_none_or(|size| size <= LARGEST_DRAWN),
        "a trace draws boards up to {LARGEST_DRAWN}×{LARGEST_DRAWN}. Start with 4"
    );
    let code = StudentCode::read(grader, exercise)?;
    let program = match code.build(Profile::Debug)? {
        Build::Built(program) => program,
        Build::Failed(error) => return could_not_build(&error),
    };

    let mode = if exercise.is_threat() {
        Mode::TraceLooks
    } else {
        Mode::TraceMoves
    };
    // Of several functions, the first that goes wrong is the one worth watching.
    let mut comparison = Comparison::most_telling(&program, &answers, &questions[0], mode)?;
    for others in &questions[1..] {
        if comparison.judgement() != Judgement::Wrong {
            let other = Comparison::most_telling(&program, &answers, others, mode)?;
            let shows_more = comparison.outcome.steps.is_empty() && !other.outcome.steps.is_empty();
            if other.judgement() == Judgement::Wrong || shows_more {
                comparison = other;
            }
        }
    }

    let Some(mut trace) = trace_of(&comparison) else {
        return nothing_to_show(&comparison, html.is_some());
    };
    let preface = code.credits().into_iter();
    let preface = preface.chain(request.is_example.then(|| FROM_THE_TESTS.to_string()));
    trace.preface = preface.collect::<Vec<_>>().join(" ");
    trace.title = comparison.question.title();
    trace.ending = ending(&comparison);
    if !comparison.outcome.is_trace_cut {
        trace.output.clone_from(&comparison.outcome.output);
    }

    if let Some(path) = &html {
        html::write(&trace, path)?;
        let wrote = wrapped(&format!("Wrote {}. Open it in a browser.", path.display()));
        return term::finish(&[text::heading(&trace), text::ending(&trace), wrote].join("\n\n"));
    }
    let Some(pager) = Pager::open()? else {
        return term::finish(&text::whole(&trace));
    };
    player::play(&trace, pager)?;
    term::finish(&[text::heading(&trace), text::ending(&trace)].join("\n\n"))
}

fn trace_of(comparison: &Comparison) -> Option<Trace> {
    let function = comparison.question.function;
    match function.kind.line().zip(comparison.question.board()) {
        Some((line, board)) => looks::trace(comparison, line, board),
        // Any board would be the work of the driver, not of the student.
        None if is_boardless(function) => None,
        None => search::trace(comparison, piece_of(comparison)),
    }
}

fn is_boardless(function: &Function) -> bool {
    function.driver.is_some() && !function.signature.has_board()
}

/// The piece that an argument or the function's kind names, and otherwise the queen.
fn piece_of(comparison: &Comparison) -> Option<Piece> {
    let mut arguments = comparison.question.arguments.iter();
    match arguments.find(|argument| matches!(argument, Value::Text(_))) {
        Some(Value::Text(word)) => {
            let mut known = [Piece::Rook, Piece::Queen].into_iter();
            known.find(|piece| word.starts_with(piece.name()))
        }
        _ => comparison
            .question
            .function
            .kind
            .piece()
            .or(Some(Piece::Queen)),
    }
}

fn ending(comparison: &Comparison) -> Message {
    if comparison.outcome.is_trace_cut {
        let limit = Mode::LONGEST_TRACE;
        return Message::new(format!("the trace was cut after {limit} calls on Board"))
            .help("a smaller board takes fewer. If none is small enough, a loop may never end");
    }
    // The trace has shown the board.
    let mut message = comparison.message();
    message.pictures.clear();
    message
}

fn nothing_to_show(comparison: &Comparison, wants_page: bool) -> Result<Exit> {
    let title = comparison.question.title();
    let (did, because) = if comparison.question.function.is_threat() {
        ("looked at no square", "`is_occupied` and `pieces`")
    } else if comparison.outcome.steps.is_empty() || is_boardless(comparison.question.function) {
        ("never made or changed a Board", "`place` and `remove`")
    } else {
        ("placed no piece on its Board", "`place` and `remove`")
    };
    let mut message = Message::new(format!("There is nothing to replay: {title} {did}."));
    if comparison.outcome.result.is_ok() {
        message = message
            .note(format!(
                "a trace is made of the calls of {because}. Work on lists or numbers \
                 of your own cannot be seen, and is no less correct"
            ))
            .help("to follow it, add a `println!` and run `cargo xtask try`");
    }
    let mut sections = vec![
        view::painted(&message),
        text::with_output(
            view::painted(&ending(comparison)),
            &comparison.outcome.output,
        ),
    ];
    sections.extend(wants_page.then(|| "No page was written.".to_string()));
    term::finish(&sections.join("\n\n"))
}
