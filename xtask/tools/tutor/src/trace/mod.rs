//! `cargo xtask trace`: replays one call of the student's function from its calls on `Board`.
//!
//! ```text
//! Trial -> search | looks -> Film -> player | text | html
//! ```

mod film;
mod html;
mod looks;
mod player;
mod search;
mod text;
mod tree;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use course::Function;
use grader::build::Goal;
use grader::explain::Message;
use grader::explain::drawing::LARGEST_DRAWN;
use grader::explain::text::wrapped;
use grader::{Grader, view};
use oracle::Piece;
use protocol::{Mode, Value};

use self::film::Film;
use crate::arguments::Arguments;
use crate::call::{BORROWED, Outcome, Request, Subject, Trial, Truth};
use crate::screen::Screen;
use crate::unit_tests::could_not_build;

pub const USAGE: &str = "\
Replays your own code step by step: each piece that a solver places and removes,
or each square that a threat function looks at.

Usage: cargo xtask trace EXERCISE [FUNCTION] [ARGUMENT...] [--html FILE]

  cargo xtask trace 7 4                   find_queens(4)
  cargo xtask trace 8 5 --html tree.html  as a page, with the search tree
  cargo xtask trace 3 4                   a sample 4×4 board
  cargo xtask trace 3 \"Q../.Q./...\" 1 0   your own board and square

Keys: arrows step, Space plays, n next solution or fault, b begin, e end, q quit
A trace is cut after 5000 calls on Board.";

pub fn run(grader: &Grader, arguments: Arguments) -> Result<ExitCode> {
    let request = Request::read(grader, "trace", &arguments.words)?;
    let (exercise, truth) = (request.exercise, request.truth(grader));
    let questions = &request.questions;
    let size = questions[0][0].arguments.first().and_then(Value::number);
    ensure!(
        size.is_none_or(|size| size <= LARGEST_DRAWN),
        "a trace draws boards up to {LARGEST_DRAWN}×{LARGEST_DRAWN}. Start with 4"
    );
    let subject = Subject::read(grader, exercise)?;
    let program = match subject.build(Goal::Quick)? {
        Ok(program) => program,
        Err(error) => return Ok(could_not_build(&error.message)),
    };

    let mode = match exercise.is_threat() {
        true => Mode::TraceLooks,
        false => Mode::TraceMoves,
    };
    // Of several functions, the first that goes wrong is the one worth watching.
    let mut trial = Trial::most_telling(&program, &truth, &questions[0], mode)?;
    for others in &questions[1..] {
        if trial.outcome() != Outcome::Wrong {
            let other = Trial::most_telling(&program, &truth, others, mode)?;
            let shows_more = trial.called.steps.is_empty() && !other.called.steps.is_empty();
            if other.outcome() == Outcome::Wrong || shows_more {
                trial = other;
            }
        }
    }

    let Some(mut film) = film_of(&trial, &truth) else {
        return nothing_to_show(&trial, arguments.html.is_some());
    };
    let preface = subject.credits().into_iter();
    let preface = preface.chain(request.is_example.then(|| BORROWED.to_string()));
    film.preface = Vec::from_iter(preface).join(" ");
    film.title = trial.question.title();
    film.ending = ending(&trial);

    if let Some(path) = &arguments.html {
        html::write(&film, path)?;
        let wrote = wrapped(&format!("Wrote {}. Open it in a browser.", path.display()));
        return view::finish(&[text::heading(&film), text::ending(&film), wrote].join("\n\n"));
    }
    let Some(screen) = Screen::open()? else {
        return view::finish(&text::whole(&film));
    };
    player::play(&film, screen)?;
    view::finish(&[text::heading(&film), text::ending(&film)].join("\n\n"))
}

fn film_of(trial: &Trial, truth: &Truth) -> Option<Film> {
    let function = trial.question.function;
    match function.line.zip(trial.question.board()) {
        Some((line, board)) => looks::film(trial, line, board),
        // Any board would be the work of the driver, not of the student.
        None if is_boardless(function) => None,
        None => search::film(trial, piece_of(trial, truth)),
    }
}

fn is_boardless(function: &Function) -> bool {
    function.driver.is_some() && !function.signature.to_string().contains("Board")
}

/// The piece that the tests or an argument name. With no word of any, it is the queen.
fn piece_of(trial: &Trial, truth: &Truth) -> Option<Piece> {
    let mut arguments = trial.question.arguments.iter();
    match arguments.find(|argument| matches!(argument, Value::Text(_))) {
        Some(Value::Text(word)) => {
            let mut known = [Piece::Rook, Piece::Queen].into_iter();
            known.find(|piece| word.starts_with(piece.name()))
        }
        _ => truth.piece(trial.question.function).or(Some(Piece::Queen)),
    }
}

fn ending(trial: &Trial) -> String {
    if trial.called.is_trace_cut {
        let limit = Mode::LONGEST_TRACE;
        return Message::new(format!("the trace was cut after {limit} calls on Board"))
            .help("a smaller board takes fewer. If none is small enough, a loop may never end")
            .to_string();
    }
    // The film has shown the board.
    let mut message = trial.message();
    message.pictures.clear();
    let printed = &trial.called.output;
    match printed.is_empty() {
        true => message.to_string(),
        false => format!("{message}\n\n{}", view::printed(printed)),
    }
}

fn nothing_to_show(trial: &Trial, wants_page: bool) -> Result<ExitCode> {
    let title = trial.question.title();
    let (did, because) = if trial.question.function.line.is_some() {
        ("looked at no square", "`is_occupied` and `pieces`")
    } else if trial.called.steps.is_empty() || is_boardless(trial.question.function) {
        ("never made or changed a Board", "`place` and `remove`")
    } else {
        ("placed no piece on its Board", "`place` and `remove`")
    };
    let mut message = Message::new(format!("There is nothing to replay: {title} {did}."));
    if trial.called.result.is_ok() {
        message = message
            .note(format!(
                "a trace is made of the calls of {because}. Work on lists or numbers \
                 of your own cannot be seen, and is no less correct"
            ))
            .help("to follow it, add a `println!` and run `cargo xtask try`");
    }
    let mut sections = vec![message.to_string(), ending(trial)];
    sections.extend(wants_page.then(|| "No page was written.".to_string()));
    view::finish(&view::painted(&sections.join("\n\n")))
}
