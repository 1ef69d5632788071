//! What the student's process says back.

use crate::bytes::{Reader, put_bytes, put_number, put_size};
use crate::{Step, Value};

// These follow on from the tags of `Value`, so that an answer needs no tag of its own.
const PANIC: u8 = 0xe0;
const FORBIDDEN: u8 = 0xe1;
const TALLY: u8 = 0xe2;
const STEP: u8 = 0xe3;
const CUT: u8 = 0xe4;
const BROKEN: u8 = 0xe5;

/// The file in a test's folder that its replies go to.
pub const REPLIES_FILE: &str = "replies";
/// The variable that says which wrong threat functions a student's own tests are tried on.
pub const VARIATION: &str = "QUEENS_VARIATION";
/// Starts the last line that the harness prints when the machine keeps it from working.
pub const MACHINE_FAULT: &str = "the harness cannot go on: ";
/// What the harness writes before its first reply, and before any of the student's code runs.
pub const READY: &[u8] = b"R";

/// How much the student's process tells, besides its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Nothing. Its prints are dropped, and it sends answers in batches.
    Quiet,
    /// As `Quiet`, but it sends each answer at once, to show which call kills it.
    Stepwise,
    /// Its prints, and a [`Tally`] before each answer.
    Inspect,
    /// As `RecordLooks`, but a look at a board is no step.
    RecordMoves,
    /// As `Inspect`, with each [`Step`] of the call.
    RecordLooks,
}

impl Mode {
    /// Every mode, at the index that stands for it on a command line.
    pub const ALL: [Mode; 5] = [
        Mode::Quiet,
        Mode::Stepwise,
        Mode::Inspect,
        Mode::RecordMoves,
        Mode::RecordLooks,
    ];
    /// In `Quiet` mode, how many answers may be lost when the process dies.
    pub const BATCH: usize = 512;
    /// After this many steps, a recorded call is ended with [`Reply::Cut`].
    pub const MAX_STEPS: usize = 50_000;

    /// Whether the grader looks closely at the call: at its prints and its uses of `Board`.
    pub fn is_observed(self) -> bool {
        !matches!(self, Mode::Quiet | Mode::Stepwise)
    }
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

/// One message from the student's process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A call returned.
    Answer(Value),
    /// A call panicked. No more calls are made.
    Panic(Panic),
    /// A call used this stand-in, which it may not. No more calls are made.
    Forbidden(String),
    /// A call reached this function, which does not compile. No more calls are made.
    Broken(String),
    /// The work that the next answer took.
    Tally(Tally),
    /// A step of a recording.
    Step(Step),
    /// The recording got too long, so the call was ended here.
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
            Reply::Broken(function) => {
                out.push(BROKEN);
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
                step.put(out);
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
        } else if reader.skip_if(BROKEN) {
            Reply::Broken(reader.text()?)
        } else if reader.skip_if(TALLY) {
            Reply::Tally(Tally {
                boards: reader.number()?,
                looks: reader.number()?,
                places: reader.number()?,
                removes: reader.number()?,
            })
        } else if reader.skip_if(STEP) {
            Reply::Step(Step::take(reader)?)
        } else if reader.skip_if(CUT) {
            Reply::Cut
        } else {
            Reply::Answer(Value::take(reader)?)
        })
    }
}
