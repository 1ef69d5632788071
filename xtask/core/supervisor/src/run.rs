//! Starts a program, has it watched, and says how it ended.

use std::io::{self, PipeReader, Read, Write};
use std::process::Command;
use std::thread;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::capture::{Capture, Captured};
use crate::limits::{Ending, Launcher, ProcessLimits};
use crate::platform::{Group, Usage};
use crate::watch::{Running, watch};

/// All that is known of a finished run.
#[derive(Clone, Debug)]
pub struct ProcessOutput {
    /// How it ended.
    pub ending: Ending,
    /// What it printed.
    pub output: Captured,
    /// Whether it read from standard input.
    pub read_input: bool,
    /// The processor time that it used.
    pub cpu: Duration,
}

/// Runs `command` to its end or to a limit.
///
/// Until `is_loaded` says so, a student's time asleep does not count: macOS and antivirus
/// programs hold a new program while they scan it.
pub fn run(
    mut command: Command,
    launcher: Launcher,
    limits: ProcessLimits,
    is_loaded: &dyn Fn() -> bool,
    cancel: &Cancel,
) -> io::Result<ProcessOutput> {
    let mut input = one_line_of_input()?;
    let (output, sink) = io::pipe()?;
    command.stdin(input.try_clone()?);
    command.stdout(sink.try_clone()?).stderr(sink);

    let mut program = Spawned {
        group: Group::spawn(command, launcher, limits)?,
        capture: Capture::start(output, limits.kept_output),
    };
    let stopped = watch(&mut program, limits, is_loaded, cancel)?;
    let (ending, cpu) = program.group.finish()?;
    Ok(ProcessOutput {
        ending: stopped.unwrap_or(ending),
        output: program.capture.finish(),
        read_input: input.read(&mut [0])? == 0,
        cpu,
    })
}

/// Standard input is one empty line. If that is gone afterwards, it was read.
pub(crate) fn one_line_of_input() -> io::Result<PipeReader> {
    let (input, mut feed) = io::pipe()?;
    feed.write_all(b"\n")?;
    Ok(input)
}

struct Spawned {
    group: Group,
    capture: Capture,
}

impl Running for Spawned {
    fn has_ended(&mut self, patience: Duration) -> io::Result<bool> {
        // Its output ends when it does, which wakes us sooner than a timer would.
        if self.capture.has_ended(patience) {
            thread::sleep(Duration::from_micros(150));
        }
        self.group.has_exited()
    }

    fn usage(&mut self) -> io::Result<Usage> {
        self.group.usage()
    }

    fn bytes_printed(&self) -> u64 {
        self.capture.length()
    }
}
