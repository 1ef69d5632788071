//! Starts a program, watches it against its limits, and says how it ended.

use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::capture::{Capture, Captured};
use crate::platform::Group;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between samples is our own stall (a busy or suspended machine).
const LONGEST_SAMPLE: Duration = Duration::from_millis(50);
/// Stops a compiler whose linker is stuck. A working one never comes near it.
const LONGEST_WAIT_FOR_A_TOOL: Duration = Duration::from_secs(120);
const MOST_OUTPUT: u64 = 512 << 20;

/// Whose code is being run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A student's: it may not start processes, and time asleep counts against it.
    Student,
    /// The compiler, which starts a linker and waits for it.
    Tool,
}

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Whose code it is.
    pub role: Role,
    /// Time spent computing or asleep. Time spent waiting for a core does not
    /// count, so a busy machine changes no verdict.
    pub time: Duration,
    /// Bytes of memory in use.
    pub memory: u64,
    /// Bytes of output to keep.
    pub kept_output: usize,
}

/// Stops runs from another thread. Its clones are one and the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every run that was given this switch, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Has [`Cancel::cancel`] been called?
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By an abort or a signal.
    Crashed,
    /// It started another process, or tried to.
    Spawned,
    /// It ran out of time, mostly computing.
    Busy,
    /// It ran out of time, mostly asleep.
    Asleep,
    /// It used too much memory.
    Memory,
    /// It printed too much.
    Flooded,
    /// The caller stopped it.
    Cancelled,
}

/// All that is known of a finished run.
#[derive(Clone, Debug)]
pub struct Outcome {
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
pub fn run(mut command: Command, limits: Limits, cancel: &Cancel) -> io::Result<Outcome> {
    // Standard input is one empty line. If that is gone afterwards, it was read.
    let (mut input, mut feed) = io::pipe()?;
    feed.write_all(b"\n")?;
    drop(feed);
    let (output, sink) = io::pipe()?;
    command.stdin(input.try_clone()?);
    command.stdout(sink.try_clone()?).stderr(sink);

    let mut group = Group::spawn(command, limits)?;
    let capture = Capture::start(output, limits.kept_output);
    let stopped = watch(&mut group, &capture, limits, cancel)?;
    let (ending, cpu) = group.finish()?;
    Ok(Outcome {
        ending: stopped.unwrap_or(ending),
        output: capture.finish(),
        read_input: input.read(&mut [0])? == 0,
        cpu,
    })
}

/// Waits until the program ends (`None`) or has to be stopped (the reason).
fn watch(
    group: &mut Group,
    capture: &Capture,
    limits: Limits,
    cancel: &Cancel,
) -> io::Result<Option<Ending>> {
    let mut asleep = Duration::ZERO;
    let mut sampled = Instant::now();
    loop {
        // Its output ends when it does, which wakes us sooner than a timer would.
        if capture.has_ended(SAMPLE_EVERY) {
            thread::sleep(Duration::from_micros(150));
        }
        if group.has_exited()? {
            return Ok(None);
        }
        if sampled.elapsed() < SAMPLE_EVERY {
            continue;
        }
        let usage = group.usage();
        if !usage.is_running {
            asleep += sampled.elapsed().min(LONGEST_SAMPLE);
        }
        sampled = Instant::now();
        let is_late = match limits.role {
            Role::Student => usage.cpu + asleep > limits.time,
            Role::Tool => usage.cpu > limits.time || asleep > LONGEST_WAIT_FOR_A_TOOL,
        };
        return Ok(Some(if cancel.is_cancelled() {
            Ending::Cancelled
        } else if usage.memory > limits.memory {
            Ending::Memory
        } else if capture.length() > MOST_OUTPUT {
            Ending::Flooded
        } else if is_late && asleep > usage.cpu {
            Ending::Asleep
        } else if is_late {
            Ending::Busy
        } else {
            continue;
        }));
    }
}
