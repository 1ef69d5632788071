//! The ways in which a call can fail to return.

use course::Work;
use protocol::{Panic, Reply};
use supervisor::{Ending, Outcome};

use crate::build::relocate;
use crate::report::{Cause, Location};

/// What happened in the place of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// It reached a `todo!()`.
    Todo(Option<Location>),
    /// It panicked with this message, at this line of the student's if at one.
    Panic(String, Option<Location>),
    /// It called this stand-in, which it may not.
    Forbidden(String),
    /// It computed until its time was up.
    Busy,
    /// It slept or waited until its time was up.
    Asleep,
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

impl Mishap {
    /// What a function must not do even if it then answers rightly.
    pub(super) fn misconduct(outcome: &Outcome) -> Option<Mishap> {
        match outcome.ending {
            Ending::Spawned => Some(Mishap::Process),
            _ => outcome.read_input.then_some(Mishap::Input),
        }
    }

    /// Why an answer is missing, given what came `instead` and how the process ended.
    pub(super) fn of(
        instead: Option<Reply>,
        is_garbled: bool,
        outcome: &Outcome,
        work: &Work,
    ) -> Mishap {
        let last_words = outcome.output.tail();
        match (instead, outcome.ending) {
            (Some(Reply::Panic(panic)), _) => Mishap::from_panic(panic, work),
            (Some(Reply::Forbidden(function)), _) => Mishap::Forbidden(function),
            (_, Ending::Busy | Ending::Cancelled) => Mishap::Busy,
            (_, Ending::Asleep) => Mishap::Asleep,
            (_, Ending::Memory) => Mishap::Memory,
            (_, Ending::Flooded) => Mishap::Printing,
            (_, Ending::Spawned) => Mishap::Process,
            (_, Ending::Exited(_)) if is_garbled => Mishap::Oversized,
            (_, Ending::Exited(status)) => Mishap::Exit(status),
            _ if last_words.contains("has overflowed its stack") => Mishap::StackOverflow,
            _ if last_words.contains("memory allocation of") => Mishap::Memory,
            (_, Ending::Crashed) => Mishap::Abort,
        }
    }

    fn from_panic(
        Panic {
            message,
            file,
            line,
        }: Panic,
        work: &Work,
    ) -> Mishap {
        let shown = relocate(&file, work);
        let location = (shown != file).then_some(Location { file: shown, line });
        match message.starts_with("not yet implemented") {
            true => Mishap::Todo(location),
            false => Mishap::Panic(message, location),
        }
    }

    /// The cause that a report gives. A `todo!()` is no failure, and has none.
    pub fn cause(&self) -> Option<Cause> {
        Some(match self {
            Mishap::Todo(_) => return None,
            Mishap::Panic(..) | Mishap::Forbidden(_) => Cause::Panic,
            Mishap::Busy | Mishap::Asleep => Cause::Timeout,
            Mishap::Printing => Cause::Output,
            Mishap::StackOverflow => Cause::StackOverflow,
            Mishap::Memory => Cause::Memory,
            Mishap::Exit(_) => Cause::Exit,
            Mishap::Abort => Cause::Abort,
            Mishap::Input => Cause::Input,
            Mishap::Process => Cause::Process,
            Mishap::Oversized => Cause::WrongAnswer,
        })
    }

    /// The student's line at which it happened, if that is known.
    pub fn location(&self) -> Option<&Location> {
        match self {
            Mishap::Todo(location) | Mishap::Panic(_, location) => location.as_ref(),
            _ => None,
        }
    }

    /// Whether the function was stopped because its time was up.
    pub fn is_timeout(&self) -> bool {
        matches!(self, Mishap::Busy | Mishap::Asleep | Mishap::Printing)
    }

    /// Whether it ran into a limit, which is too slow to find out again for each test.
    pub(crate) fn is_runaway(&self) -> bool {
        self.is_timeout() || matches!(self, Mishap::Memory | Mishap::StackOverflow)
    }
}
