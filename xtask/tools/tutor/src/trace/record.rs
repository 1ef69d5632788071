//! Makes the call that is asked for, and records it.

use std::time::Duration;

use anyhow::{Result, ensure};
use course::{Exercise, Work};
use grader::message::{LARGEST_DRAWN, Message};
use grader::report::CompileError;
use grader::run::{CallFailure, CallOutcome, recording_mode};
use grader::{Build, Cancel, Grader, Profile, Recipe};
use oracle::Piece;
use protocol::{Action, Site, Value};
use queens::Board;
use term::text::{counted, listed, printable};

use super::board_view::{BoardView, Still};
use super::frames::Frames;
use super::looks::Looks;
use super::model::{File, Frame, Trace};
use super::search::Search;
use crate::call::{Comparison, FROM_THE_TESTS, Judgement, Request};

/// Far more than the steps that a trace has room for take.
const TIME: Duration = Duration::from_secs(1);
const NOT_INSTRUMENTED: &str =
    "This code could not be followed line by line, so the trace shows only its uses of Board.";

pub enum Recording {
    Made(Box<Trace>),
    DoesNotCompile(CompileError),
}

pub fn record(grader: &Grader, request: &Request, work: &Work) -> Result<Recording> {
    let exercise = request.exercise;
    let first = &request.questions[0][0];
    let size = first.arguments.first().and_then(Value::number);
    ensure!(
        first.function.kind.piece().is_none() || size.is_none_or(|size| size <= LARGEST_DRAWN),
        "a trace draws boards up to {LARGEST_DRAWN}×{LARGEST_DRAWN}. Start with 4"
    );
    let program = match grader.build(
        Recipe::new(exercise, work, Profile::Debug),
        &Cancel::default(),
    )? {
        Build::Built(program) => program,
        Build::Failed(error) => return Ok(Recording::DoesNotCompile(error)),
    };
    let answers = request.expected_answers(grader);
    // Of several functions, the first that goes wrong is the one worth watching.
    let mut comparison = Comparison::most_telling(&program, &answers, &request.questions[0], TIME)?;
    for others in &request.questions[1..] {
        if comparison.judgement() != Judgement::Wrong {
            let other = Comparison::most_telling(&program, &answers, others, TIME)?;
            if other.judgement() == Judgement::Wrong {
                comparison = other;
            }
        }
    }

    let by_line = line_by_line(grader, exercise, work, &comparison)?;
    let preface = [
        (request.is_example, FROM_THE_TESTS),
        (by_line.is_none(), NOT_INSTRUMENTED),
    ];
    let preface: Vec<&str> = preface
        .into_iter()
        .filter_map(|(applies, text)| applies.then_some(text))
        .collect();
    let (outcome, never_run) = by_line.unwrap_or_else(|| (comparison.outcome.clone(), Vec::new()));
    let file_names = work.file_names(exercise);
    let trace = Trace {
        title: comparison.question.title(),
        preface: preface.join(" "),
        symbol: '♛',
        files: file_names
            .iter()
            .map(|name| file(work, name, &never_run))
            .collect(),
        ending: ending(&comparison, &outcome, &never_run),
        output: comparison.outcome.output.clone(),
        ..Trace::default()
    };
    let shows_bits = work.texts().any(|text| text.contains("<<"));
    let frames = Frames {
        trace,
        file_names: &file_names,
        shows_bits,
    };
    let mut trace = frames.build(
        &outcome.steps,
        board_view(&comparison, &outcome),
        comparison.facts.first(),
    );
    trace
        .summary
        .insert_str(0, &counted(trace.frames.len() - 1, "step"));
    Ok(Recording::Made(Box::new(trace)))
}

/// The same call in an instrumented copy, and the lines that never ran. `None` if there
/// can be no such copy, or if it does not end as the student's own program did.
fn line_by_line(
    grader: &Grader,
    exercise: &Exercise,
    work: &Work,
    comparison: &Comparison,
) -> Result<Option<(CallOutcome, Vec<Site>)>> {
    let question = &comparison.question;
    let recorded = instrument::with_instrumented(grader, exercise, work, |copy| {
        let mode = recording_mode(question.function);
        let outcome = copy.program.call(
            question.function,
            &question.arguments,
            mode,
            TIME,
            &Cancel::default(),
        )?;
        let is_whole = !outcome.is_recording_cut
            && !outcome.result.as_ref().is_err_and(CallFailure::is_a_limit);
        let never_run = if is_whole {
            copy.lines_never_run(&outcome.steps)
        } else {
            Vec::new()
        };
        Ok((outcome, never_run))
    })?;
    Ok(recorded.filter(|(outcome, _)| {
        outcome.is_recording_cut || outcome.result == comparison.outcome.result
    }))
}

fn file(work: &Work, name: &str, never_run: &[Site]) -> File {
    File {
        path: printable(&work.shown(name)),
        lines: work
            .text_of(name)
            .lines()
            .map(|line| printable(&line.replace('\t', "    ")))
            .collect(),
        never_run: never_run
            .iter()
            .filter(|site| site.file == name)
            .map(|site| site.line)
            .collect(),
    }
}

fn board_view<'a>(comparison: &'a Comparison, outcome: &CallOutcome) -> Box<dyn BoardView + 'a> {
    let question = &comparison.question;
    if let Some((line, board)) = question.function.kind.line().zip(question.board()) {
        return Box::new(Looks::new(line, board, question.square()));
    }
    let mut places = outcome
        .board_steps()
        .filter(|step| matches!(step.action, Action::Place(_)));
    let given = question.board().cloned();
    let Some(first) = places.find(|step| step.board.size() <= LARGEST_DRAWN) else {
        return Box::new(Still(Frame::new(
            &given.unwrap_or(Board::new(0)),
            "before the first step",
        )));
    };
    let was_stopped = outcome.is_recording_cut || outcome.result.is_err();
    Box::new(Search::new(
        piece_of(comparison),
        given.unwrap_or(Board::new(first.board.size())),
        was_stopped,
    ))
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

fn ending(comparison: &Comparison, recorded: &CallOutcome, never_run: &[Site]) -> Message {
    let mut message = comparison.message();
    if recorded.is_recording_cut {
        message = message
            .note("the call took more steps than a trace holds, so only the first are shown");
    }
    let file = comparison.exercise.file_name();
    let lines: Vec<usize> = never_run
        .iter()
        .filter(|site| site.file == file)
        .map(|site| site.line)
        .collect();
    match lines[..] {
        [] => message,
        [line] => message.note(format!("line {line} never ran in this call")),
        _ => message.note(format!("lines {} never ran in this call", listed(lines))),
    }
}
