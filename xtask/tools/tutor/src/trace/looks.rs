//! The trace of a threat function: the squares that it looked at, against those on the line.

use grader::message::LARGEST_DRAWN;
use oracle::{Line, Square};
use queens::Board;
use queens::observe::Event;
use term::text::{counted, listed};

use super::model::{Frame, Tone, Trace};
use crate::call::{Comparison, Judgement};

const MOST_NAMED: usize = 6;

/// `None` if it never looked at a board.
pub fn trace(comparison: &Comparison, line: Line, given: &Board) -> Option<Trace> {
    let asked = comparison.question.square();
    let threat = line.attacking_pair(given, None).map(|[first, _]| first);
    let size = given.size();
    let squares = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let through = asked.or(threat);
    let on_line = squares.filter(|&square| through.is_some_and(|at| line.joins(at, square)));
    let on_line: Vec<_> = on_line.collect();

    let name = line.name();
    let opening = match through {
        Some(_) if asked.is_some() => format!("the {name} that was asked about is marked"),
        Some(_) => format!("the marked {name} has a threat"),
        None => format!("no {name} has a threat"),
    };
    let mut frames = vec![Frame::new(given, opening)];
    let (mut seen, mut strays) = (Vec::new(), Vec::new());
    // After a look at every piece, or at another board, no square counts as missed.
    let mut has_other_means = false;
    let steps = comparison.outcome.steps.iter();
    for step in steps.filter(|step| step.board.size() <= LARGEST_DRAWN) {
        let board = &step.board;
        let Event::Look(row, column) = step.event else {
            has_other_means = true;
            let pieces = counted(board.pieces().count(), "piece");
            frames.push(Frame::new(board, format!("ask for all {pieces} at once")));
            continue;
        };
        let square = (row, column);
        let found = if board.is_occupied(row, column) {
            "a piece"
        } else {
            "empty"
        };
        let mut frame = Frame::new(board, format!("look at {square:?}: {found}"));
        (frame.square, frame.is_look) = (Some(square), board == given);
        if !frame.is_look {
            has_other_means = true;
            frame.caption += ", on a board of its own";
        } else if asked.is_some() && !on_line.contains(&square) {
            frame.caption += &format!(", off the {name}");
            // Looking at every square and keeping those on the line is correct too.
            if comparison.judgement() != Judgement::Right {
                frame.tone = Tone::Suspect;
            }
            add_once(&mut strays, square);
        } else {
            add_once(&mut seen, square);
        }
        frames.push(frame);
    }
    if frames.len() == 1 {
        return None;
    }

    let mut missed = on_line.clone();
    missed.retain(|square| !has_other_means && !seen.contains(square));
    let mut trace = Trace {
        symbol: '♛',
        summary: counted(frames.len() - 1, "look"),
        frames,
        ..Trace::default()
    };
    if through.is_some() && !has_other_means {
        let (looked_at, all) = (on_line.len() - missed.len(), on_line.len());
        trace.summary += &format!(
            "; it saw {looked_at} of {} on the {name}",
            counted(all, "square")
        );
    }
    if comparison.judgement() != Judgement::Right {
        if !missed.is_empty() {
            trace.notes.push(format!(
                "it never looked at {}, on the {name}",
                named(&missed)
            ));
        }
        if !strays.is_empty() {
            trace
                .notes
                .push(format!("it looked off the {name}, at {}", named(&strays)));
        }
    }
    trace.line = on_line;
    Some(trace)
}

fn add_once(squares: &mut Vec<Square>, square: Square) {
    if !squares.contains(&square) {
        squares.push(square);
    }
}

fn named(squares: &[Square]) -> String {
    let first = squares.iter().take(MOST_NAMED).map(|at| format!("{at:?}"));
    let more = squares.len().saturating_sub(MOST_NAMED);
    listed(first.chain((more > 0).then(|| format!("{more} more"))))
}
