//! What the student's process says back.

use queens::Board;
use queens::observe::Event;

use crate::Value;
use crate::bytes::{Reader, put_bytes, put_number, put_size};
use crate::value::{put_board, take_board};

// These follow on from the tags of `Value`, so that an answer needs no tag of its own.
const PANIC: u8 = 0xe0;
const FORBIDDEN: u8 = 0xe1;
const TALLY: u8 = 0xe2;
const STEP: u8 = 0xe3;
const CUT: u8 = 0xe4;

/// How much the student's process tells, besides its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Nothing. Its prints are dropped, and it sends answers in batches.
    Quiet,
    /// As `Quiet`, but it sends each answer at once, to show which call kills it.
    Stepwise,
    /// Its prints, and a [`Tally`] before each answer.
    Inspect,
    /// Its prints, and a [`Step`] for each change to a board.
    TraceMoves,
    /// Its prints, and a [`Step`] for each look at a board.
    TraceLooks,
}

impl Mode {
    /// Every mode, at the index that stands for it on a command line.
    pub const ALL: [Mode; 5] = [
        Mode::Quiet,
        Mode::Stepwise,
        Mode::Inspect,
        Mode::TraceMoves,
        Mode::TraceLooks,
    ];
    /// In `Quiet` mode, how many answers may be lost when the process dies.
    pub const BATCH: usize = 512;
    /// A trace ends with [`Reply::Cut`] after this many steps.
    pub const LONGEST_TRACE: usize = 5000;
}

/// A panic in the student's process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panic {
    /// What it said.
    pub message: String,
    /// The file that it came from.
    pub file: String,
    /// The line in that file.
    pub line: usize,
}

/// How often one call used each method of `Board`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// `new` and `clone`.
    pub boards: u64,
    /// `is_occupied` and `pieces`.
    pub looks: u64,
    /// `place`.
    pub places: u64,
    /// `remove`.
    pub removes: u64,
}

/// One call on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Which call.
    pub event: Event,
    /// The board as the call left it.
    pub board: Board,
}

/// One message from the student's process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A call returned.
    Answer(Value),
    /// A call panicked. No more calls are made.
    Panic(Panic),
    /// A call used this stand-in, which it may not. No more calls are made.
    Forbidden(String),
    /// The work that the next answer took.
    Tally(Tally),
    /// A step of a trace.
    Step(Step),
    /// The trace got too long, and the call was stopped.
    Cut,
}

impl Reply {
    /// Appends its bytes.
    pub fn put(&self, out: &mut Vec<u8>) {
        match self {
            Reply::Answer(value) => value.put(out),
            Reply::Panic(panic) => {
                out.push(PANIC);
                put_bytes(out, panic.message.as_bytes());
                put_bytes(out, panic.file.as_bytes());
                put_size(out, panic.line);
            }
            Reply::Forbidden(function) => {
                out.push(FORBIDDEN);
                put_bytes(out, function.as_bytes());
            }
            Reply::Tally(tally) => {
                out.push(TALLY);
                for count in [tally.boards, tally.looks, tally.places, tally.removes] {
                    put_number(out, count);
                }
            }
            Reply::Step(step) => {
                out.push(STEP);
                put_event(out, step.event);
                put_board(out, &step.board);
            }
            Reply::Cut => out.push(CUT),
        }
    }

    /// Reads what [`Reply::put`] wrote.
    pub fn take(reader: &mut Reader) -> Option<Reply> {
        Some(if reader.skip_if(PANIC) {
            Reply::Panic(Panic {
                message: reader.text()?,
                file: reader.text()?,
                line: reader.size()?,
            })
        } else if reader.skip_if(FORBIDDEN) {
            Reply::Forbidden(reader.text()?)
        } else if reader.skip_if(TALLY) {
            Reply::Tally(Tally {
                boards: reader.number()?,
                looks: reader.number()?,
                places: reader.number()?,
                removes: reader.number()?,
            })
        } else if reader.skip_if(STEP) {
            Reply::Step(Step {
                event: take_event(reader)?,
                board: take_board(reader)?,
            })
        } else if reader.skip_if(CUT) {
            Reply::Cut
        } else {
            Reply::Answer(Value::take(reader)?)
        })
    }
}

fn put_event(out: &mut Vec<u8>, event: Event) {
    let fields = match event {
        Event::New => [0, 0, 0],
        Event::Clone => [1, 0, 0],
        Event::Pieces => [2, 0, 0],
        Event::Look(row, column) => [3, row, column],
        Event::Place(row, column) => [4, row, column],
        Event::Remove(row, column) => [5, row, column],
    };
    for field in fields {
        put_size(out, field);
    }
}

fn take_event(reader: &mut Reader) -> Option<Event> {
    Some(match [reader.size()?, reader.size()?, reader.size()?] {
        [0, ..] => Event::New,
        [1, ..] => Event::Clone,
        [2, ..] => Event::Pieces,
        [3, row, column] => Event::Look(row, column),
        [4, row, column] => Event::Place(row, column),
        [5, row, column] => Event::Remove(row, column),
        _ => return None,
    })
}
