//! One process of a student's program, in a folder of its own.

use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use protocol::Mode;
use supervisor::{Cancel, Ending, Limits, Outcome, Role};

use crate::build::{Program, relocate, toolchain};
use crate::scratch::Scratch;

const MOST_REPLY_BYTES: u64 = 8 << 20;
const KEPT_OUTPUT: usize = 4 << 10;

/// The error of a run that its caller cancelled.
#[derive(Clone, Copy, Debug)]
pub struct Cancelled;

impl Cancelled {
    pub(crate) fn check(ending: Ending) -> Result<(), Cancelled> {
        match ending {
            Ending::Cancelled => Err(Cancelled),
            _ => Ok(()),
        }
    }
}

impl Display for Cancelled {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("the run was cancelled")
    }
}

impl std::error::Error for Cancelled {}

pub(super) struct Launched {
    pub(super) replies: Vec<u8>,
    pub(super) outcome: Outcome,
}

impl Program<'_> {
    pub(super) fn launch(
        &self,
        function: &str,
        calls: &[u8],
        mode: Mode,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Launched> {
        let scratch = self.grader.cache.scratch()?;
        scratch.write("calls", calls)?;
        // Opened now, so that the program cannot put a link to some other file in its place.
        let reply_file = File::open(scratch.write("replies", [])?)?;

        let mut command = self.command(&scratch);
        command.arg(function).arg((mode as usize).to_string());
        command.args(self.forbidden_stand_ins());
        let outcome = self.supervise(command, time, KEPT_OUTPUT, cancel)?;
        let mut replies = Vec::new();
        reply_file
            .take(MOST_REPLY_BYTES)
            .read_to_end(&mut replies)?;
        Ok(Launched { replies, outcome })
    }

    /// Runs a program that was built for [unit tests](crate::build::Goal::UnitTests),
    /// and gives how it ended and what it printed.
    pub fn run_unit_tests(&self, cancel: &Cancel) -> Result<(Ending, String)> {
        let scratch = self.grader.cache.scratch()?;
        let mut command = self.command(&scratch);
        command.args(["--test-threads=1", "--show-output"]);
        let time = Duration::from_secs_f64(self.grader.course.limits.seconds);
        let outcome = self.supervise(command, time, 16 * KEPT_OUTPUT, cancel)?;
        Ok((
            outcome.ending,
            relocate(&outcome.output.head(), self.recipe.work),
        ))
    }

    fn command(&self, scratch: &Scratch) -> Command {
        let sandbox = self.grader.sandbox.as_ref();
        toolchain::program_command(self.built.path(), scratch.path(), sandbox)
    }

    fn supervise(
        &self,
        command: Command,
        time: Duration,
        kept_output: usize,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        let limits = Limits {
            role: Role::Student,
            time,
            memory: self.grader.course.limits.megabytes << 20,
            kept_output,
        };
        let outcome = supervisor::run(command, limits, cancel)
            .context("the compiled exercise cannot be run")?;
        Cancelled::check(outcome.ending)?;
        Ok(outcome)
    }

    /// The threat functions of this exercise and of later ones.
    fn forbidden_stand_ins(&self) -> impl Iterator<Item = &str> {
        (self.grader.course.exercises.iter())
            .skip_while(|exercise| exercise.id != self.recipe.exercise.id)
            .filter(|exercise| exercise.is_threat())
            .flat_map(|exercise| &exercise.functions)
            .map(|function| function.name())
    }
}
