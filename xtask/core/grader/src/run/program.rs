//! A compiled exercise, and the processes that it is run in.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use course::Function;
use protocol::{Calls, Mode, Reader, Reply, Step, Tally, Value};
use supervisor::{ProcessLimits, Role};

use super::call_failure::CallFailure;
use super::process::Launched;
use crate::build::{Built, Recipe};
use crate::environment::Environment;

const KEPT_OUTPUT: usize = 4 << 10;
const RESERVED_FOR_STACKS: u64 = 64 << 20;
/// Enough for the stacks of thousands of threads.
const RESERVED_ON_A_SECOND_TRY: u64 = 32 << 30;
/// A function that prints this much and does not return is in a printing loop.
const FLOOD_BYTES: u64 = 32 << 10;

/// A compiled exercise. It is deleted when dropped.
pub struct Program<'a> {
    pub(super) environment: &'a Environment,
    pub(super) recipe: Recipe<'a>,
    built: Built,
}

/// All that is known of one call.
#[derive(Clone, Debug)]
pub struct CallOutcome {
    /// Its answer, or why there is none.
    pub result: Result<Value, CallFailure>,
    /// The beginning of what it printed.
    pub output: String,
    /// Whether it printed more than that.
    pub is_output_cut: bool,
    /// If it was observed, the number of its calls on `Board`.
    pub tally: Option<Tally>,
    /// If it was recorded, what it did.
    pub steps: Vec<Step>,
    /// Whether it was ended because `steps` had no more room.
    pub is_recording_cut: bool,
    /// The processor time of its process, start-up included.
    pub cpu: Duration,
}

impl<'a> Program<'a> {
    pub(crate) fn new(
        environment: &'a Environment,
        recipe: Recipe<'a>,
        built: Built,
    ) -> Program<'a> {
        Program {
            environment,
            recipe,
            built,
        }
    }

    /// What went into it.
    pub fn recipe(&self) -> Recipe<'a> {
        self.recipe
    }

    /// Calls a function (through its driver, if it has one) in a fresh process.
    pub fn call(
        &self,
        function: &Function,
        arguments: &[Value],
        mode: Mode,
        time: Duration,
    ) -> Result<CallOutcome> {
        self.call_repeatedly(function, arguments, 1, mode, time)
    }

    /// As [`Program::call`], `times` over in one process, to time a quick call.
    /// The result and the tally are those of the last call.
    pub fn call_repeatedly(
        &self,
        function: &Function,
        arguments: &[Value],
        times: usize,
        mode: Mode,
        time: Duration,
    ) -> Result<CallOutcome> {
        let mut calls = Calls::default();
        if times > 0 {
            calls.push(arguments.to_vec());
            calls.repeat(times - 1);
        }
        let Launched {
            replies, process, ..
        } = self.launch(
            &function.tested().name,
            calls.bytes(),
            mode,
            self.limits(time),
        )?;

        let mut replies = Reader::new(&replies);
        let (mut tally, mut steps, mut answered) = (None, Vec::new(), 0);
        let mut is_recording_cut = false;
        let (last, is_garbled) = loop {
            let is_at_end = replies.is_empty();
            match Reply::take(&mut replies) {
                Some(Reply::Tally(counted)) => tally = Some(counted),
                Some(Reply::Step(step)) => steps.push(step),
                Some(Reply::Cut) => is_recording_cut = true,
                Some(Reply::Answer(_)) if answered + 1 < times => answered += 1,
                None => break (None, !is_at_end),
                last => break (last, false),
            }
        };
        let result = match (CallFailure::misconduct(&process), last) {
            (Some(failure), _) => Err(failure),
            (None, Some(Reply::Answer(answer))) => Ok(answer),
            (None, last) => match CallFailure::of(last, is_garbled, &process) {
                late if late.is_timeout() && process.output.length > FLOOD_BYTES => {
                    Err(CallFailure::Printing)
                }
                failure => Err(failure),
            },
        };
        let printed = process.output.head();
        Ok(CallOutcome {
            result,
            output: without_abort_message(&printed).to_string(),
            is_output_cut: process.output.length > printed.len() as u64,
            tally,
            steps,
            is_recording_cut,
            cpu: process.cpu,
        })
    }

    /// The command that runs it in `dir`.
    pub(super) fn command(&self, dir: &Path) -> Command {
        self.environment.program(self.built.dir.path(), dir)
    }

    /// Has one process answer `calls`, and a second if the machine fails the first.
    pub(super) fn launch(
        &self,
        function: &str,
        calls: &[u8],
        mode: Mode,
        mut limits: ProcessLimits,
    ) -> Result<Launched> {
        let launch = |limits| {
            let dir = self.environment.cache.scratch()?;
            let mut command = self.command(dir.path());
            command.arg(function).arg((mode as usize).to_string());
            command.args(self.forbidden_stand_ins());
            Launched::new(self.environment, command, &dir, calls, limits)
        };
        let first = launch(limits)?;
        if !first.deserves_another_try() {
            return Ok(first);
        }
        // What it was refused may be memory that it only reserves, and never uses.
        limits.reserved_memory = RESERVED_ON_A_SECOND_TRY;
        let second = launch(limits)?;
        match &second.machine_fault {
            Some(cause) => bail!(
                "{function} could not be tested, because of this machine: {cause}. Free some \
                 disk space or memory, and try again"
            ),
            None => Ok(second),
        }
    }

    /// What a process may use, given this much time.
    pub(super) fn limits(&self, time: Duration) -> ProcessLimits {
        let memory = self.environment.course.limits.megabytes << 20;
        ProcessLimits {
            role: Role::Student,
            time,
            time_without_progress: time,
            memory,
            // A `Vec` reserves up to twice what it holds.
            reserved_memory: 2 * memory + RESERVED_FOR_STACKS,
            kept_output: KEPT_OUTPUT,
        }
    }

    /// The threat functions of this exercise and of later ones.
    fn forbidden_stand_ins(&self) -> impl Iterator<Item = &str> {
        let exercises = self.environment.course.exercises.iter();
        exercises
            .skip_while(|exercise| exercise.id != self.recipe.exercise.id)
            .filter(|exercise| exercise.is_threat())
            .flat_map(|exercise| &exercise.functions)
            .map(Function::name)
    }
}

/// Leaves out what Rust's runtime prints as it aborts, which the student did not print.
fn without_abort_message(output: &str) -> &str {
    let end = if output.contains("overflowed its stack") {
        output.rfind("\nthread '")
    } else {
        output.rfind("memory allocation of")
    };
    &output[..end.unwrap_or(output.len())]
}
