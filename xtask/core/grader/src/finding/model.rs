//! What a finding is made from, and what it holds.

use course::Function;
use oracle::Square;
use protocol::{Expected, Site, Value};
use queens::Board;

use super::kind::FindingKind;
use crate::recording::Recording;
use crate::run::CallFailure;

/// One recorded call, with what it should have returned.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// What was called.
    pub function: &'a Function,
    /// What it was given.
    pub arguments: &'a [Value],
    /// What it should have returned.
    pub expected: &'a Expected,
    /// What the student's own program did.
    pub result: &'a Result<Value, CallFailure>,
    /// What the instrumented copy did.
    pub recording: &'a Recording,
}

/// The first wrong step of a [`Run`].
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What sort of step it is.
    pub kind: FindingKind,
    /// Its index in the recording.
    pub step: usize,
    /// What happened there. Empty if the quoted lines say all that is known.
    pub says: String,
    /// The question that it raises.
    pub question: String,
    /// The lines that decided it, the most telling first.
    pub quotes: Vec<Quote>,
    /// The board at that moment.
    pub scene: Option<Scene>,
    /// A heading, and the turns of a loop around that moment. It may be empty.
    pub table: Vec<Vec<String>>,
}

/// A line that ran, and what it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    /// The line.
    pub site: Site,
    /// Its outcome and the values on it.
    pub remark: String,
}

/// A board with some squares pointed out.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The board.
    pub board: Board,
    /// The squares that the finding is about.
    pub squares: Vec<Square>,
}

impl Finding {
    pub(super) fn new(
        kind: FindingKind,
        step: usize,
        says: impl Into<String>,
        question: impl Into<String>,
    ) -> Finding {
        Finding {
            kind,
            step,
            says: says.into(),
            question: question.into(),
            quotes: Vec::new(),
            scene: None,
            table: Vec::new(),
        }
    }

    pub(super) fn on(mut self, board: Board, squares: &[Square]) -> Finding {
        let squares = squares.to_vec();
        self.scene = Some(Scene { board, squares });
        self
    }
}

impl Run<'_> {
    /// Whether `call` is of the function that this one rests on. That has a verdict of its own,
    /// so its lines are never blamed here.
    pub(super) fn is_trusted(&self, call: usize) -> bool {
        self.function.rests_on.as_ref() == Some(&self.recording.calls[call].function.name)
    }

    /// `step`, or if that is inside a trusted call, the step that made the call.
    pub(super) fn own_step(&self, step: usize) -> usize {
        let stack = self.recording.stack(self.recording.steps[step].call);
        let trusted = stack.filter(|&call| self.is_trusted(call)).last();
        trusted
            .and_then(|call| self.recording.calls[call].made_by)
            .unwrap_or(step)
    }

    /// Its answer, if the recording holds all that led to it.
    pub(super) fn answer(&self) -> Option<&Value> {
        if self.recording.is_complete() {
            self.result.as_ref().ok()
        } else {
            None
        }
    }
}
