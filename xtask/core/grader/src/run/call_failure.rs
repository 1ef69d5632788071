//! The ways in which a call can fail to return.

use std::time::Duration;

use protocol::{Panic, Reply, Site, work_file};
use serde::{Deserialize, Serialize};
use supervisor::{Ending, ProcessOutput};

/// Why a test failed.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The function returned, but wrongly.
    WrongAnswer,
    /// It panicked, or called a stand-in that it may not.
    Panic,
    /// It ran or slept too long.
    Timeout,
    /// It recursed too deeply.
    StackOverflow,
    /// It used too much memory.
    Memory,
    /// It printed without end.
    Output,
    /// It ended the program.
    Exit,
    /// It aborted or crashed.
    Abort,
    /// It read from standard input.
    Input,
    /// It started another program.
    Process,
}

/// What happened in the place of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallFailure {
    /// It reached a `todo!()`.
    Todo(Option<Site>),
    /// It reached this function, which does not compile.
    Broken(String),
    /// It panicked with this message, at this line of the student's if at one.
    Panic(String, Option<Site>),
    /// It called this stand-in, which it may not.
    Forbidden(String),
    /// It computed until this much time was up.
    Busy(Duration),
    /// It slept or waited until this much time was up.
    Asleep(Duration),
    /// It printed until its time was up.
    Printing,
    /// It recursed until the stack was full.
    StackOverflow,
    /// It used too much memory.
    Memory,
    /// It ended the program with this status.
    Exit(i32),
    /// It aborted or crashed.
    Abort,
    /// It read from standard input.
    Input,
    /// It started another program.
    Process,
    /// Its answer was too large to read.
    Oversized,
}

impl CallFailure {
    /// What a function must not do even if it then answers rightly.
    pub(super) fn misconduct(process: &ProcessOutput) -> Option<CallFailure> {
        match process.ending {
            Ending::Spawned => Some(CallFailure::Process),
            Ending::Memory => Some(CallFailure::Memory),
            _ => process.read_input.then_some(CallFailure::Input),
        }
    }

    /// Why an answer is missing, given what came `instead` and how the process ended.
    pub(super) fn of(
        instead: Option<Reply>,
        is_garbled: bool,
        process: &ProcessOutput,
    ) -> CallFailure {
        let abort_message = process.output.tail();
        match (instead, process.ending) {
            (Some(Reply::Panic(panic)), _) => CallFailure::from_panic(panic),
            (Some(Reply::Forbidden(function)), _) => CallFailure::Forbidden(function),
            (Some(Reply::Broken(function)), _) => CallFailure::Broken(function),
            (_, Ending::Busy | Ending::Cancelled) => CallFailure::Busy(process.time_allowed),
            (_, Ending::Asleep) => CallFailure::Asleep(process.time_allowed),
            (_, Ending::Memory) => CallFailure::Memory,
            (_, Ending::Flooded) => CallFailure::Printing,
            (_, Ending::Spawned) => CallFailure::Process,
            (_, Ending::Exited(_)) if is_garbled => CallFailure::Oversized,
            (_, Ending::Exited(status)) => CallFailure::Exit(status),
            _ if abort_message.contains("has overflowed its stack") => CallFailure::StackOverflow,
            _ if abort_message.contains("memory allocation of") => CallFailure::Memory,
            (_, Ending::Crashed | Ending::Killed) => CallFailure::Abort,
        }
    }

    fn from_panic(panic: Panic) -> CallFailure {
        let Panic {
            message,
            file,
            line,
        } = panic;
        let site = work_file(&file).map(|name| Site {
            file: name.to_string(),
            line,
        });
        if message.starts_with("not yet implemented") {
            CallFailure::Todo(site)
        } else {
            CallFailure::Panic(message, site)
        }
    }

    /// The cause that a report gives. Unfinished code is no failure, and has none.
    pub fn cause(&self) -> Option<Cause> {
        Some(match self {
            CallFailure::Todo(_) | CallFailure::Broken(_) => return None,
            CallFailure::Panic(..) | CallFailure::Forbidden(_) => Cause::Panic,
            CallFailure::Busy(_) | CallFailure::Asleep(_) => Cause::Timeout,
            CallFailure::Printing => Cause::Output,
            CallFailure::StackOverflow => Cause::StackOverflow,
            CallFailure::Memory => Cause::Memory,
            CallFailure::Exit(_) => Cause::Exit,
            CallFailure::Abort => Cause::Abort,
            CallFailure::Input => Cause::Input,
            CallFailure::Process => Cause::Process,
            CallFailure::Oversized => Cause::WrongAnswer,
        })
    }

    /// The student's line at which it happened, if that is known.
    pub fn site(&self) -> Option<&Site> {
        match self {
            CallFailure::Todo(site) | CallFailure::Panic(_, site) => site.as_ref(),
            _ => None,
        }
    }

    /// Whether the function was stopped because its time was up.
    pub fn is_timeout(&self) -> bool {
        matches!(
            self,
            CallFailure::Busy(_) | CallFailure::Asleep(_) | CallFailure::Printing
        )
    }

    /// Whether it ran into a limit, which is too slow to find out again for each test.
    pub fn is_a_limit(&self) -> bool {
        self.is_timeout() || matches!(self, CallFailure::Memory | CallFailure::StackOverflow)
    }
}

/// What a panic's message means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PanicKind {
    BelowZero,
    /// A square off the board, whose row or column wrapped around from below zero.
    Wrapped,
    OffTheBoard,
    UnwrappedNone,
    OutOfBounds,
    /// `Vec::remove` or `swap_remove`, past the end.
    Removal,
    TooLarge,
    Other,
}

impl PanicKind {
    pub(crate) fn of(message: &str) -> PanicKind {
        let has = |words| message.contains(words);
        let mut numbers = message.split(|symbol: char| !symbol.is_ascii_digit());
        if has("subtract with overflow") {
            PanicKind::BelowZero
        } else if has("is off the board") && numbers.any(|digits| digits.len() >= 10) {
            PanicKind::Wrapped
        } else if has("is off the board") {
            PanicKind::OffTheBoard
        } else if has("on a `None` value") {
            PanicKind::UnwrappedNone
        } else if has("index out of bounds") {
            PanicKind::OutOfBounds
        } else if has("removal index") || has("swap_remove index") {
            PanicKind::Removal
        } else if has("with overflow") {
            PanicKind::TooLarge
        } else {
            PanicKind::Other
        }
    }

    /// Its word in a fingerprint. These are a stored format.
    pub(crate) fn word(self) -> &'static str {
        match self {
            PanicKind::BelowZero => "below-zero",
            PanicKind::Wrapped => "wrapped",
            PanicKind::OffTheBoard => "off-the-board",
            PanicKind::UnwrappedNone => "unwrapped-none",
            PanicKind::OutOfBounds => "out-of-bounds",
            PanicKind::TooLarge => "too-large",
            PanicKind::Removal | PanicKind::Other => "panic",
        }
    }
}
