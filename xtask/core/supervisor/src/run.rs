//! Starts a program, watches it against its limits, and says how it ended.

use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::capture::{Capture, Captured};
use crate::limits::{Ending, Launcher, ProcessLimits};
use crate::platform::Group;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between samples is our own stall (a busy or suspended machine).
const LONGEST_SAMPLE: Duration = Duration::from_millis(50);
/// Stops a compiler whose linker is stuck, or a program that never loads.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const MAX_OUTPUT: u64 = 512 << 20;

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
    /// If it ran out of time, the limit that it reached.
    pub time_allowed: Duration,
}

/// Runs `command` to its end or to a limit.
///
/// `progress` gives a number that grows as the program gets on. While it is 0, time asleep does
/// not count: macOS and antivirus programs hold a new program while they scan it.
pub fn run(
    mut command: Command,
    launcher: Launcher,
    limits: ProcessLimits,
    progress: impl Fn() -> u64,
    cancel: &Cancel,
) -> io::Result<ProcessOutput> {
    // Standard input is one empty line. If that is gone afterwards, it was read.
    let (mut input, mut feed) = io::pipe()?;
    feed.write_all(b"\n")?;
    drop(feed);
    let (output, sink) = io::pipe()?;
    command.stdin(input.try_clone()?);
    command.stdout(sink.try_clone()?).stderr(sink);

    let mut group = Group::spawn(command, launcher, limits)?;
    let capture = Capture::start(output, limits.kept_output)?;
    let stopped = watch(&mut group, &capture, limits, progress, cancel)?;
    let (ending, usage) = group.finish()?;
    // Samples can miss a short peak, and the system's own account cannot.
    let is_too_large = usage.memory > limits.memory && stopped != Some(Ending::Cancelled);
    Ok(ProcessOutput {
        ending: if is_too_large {
            Ending::Memory
        } else {
            stopped.unwrap_or(ending)
        },
        output: capture.finish(),
        read_input: input.read(&mut [0])? == 0,
        cpu: usage.cpu,
        time_allowed: if usage.cpu < limits.time {
            limits.time_without_progress
        } else {
            limits.time
        },
    })
}

/// Waits until the program ends (`None`) or has to be stopped (the reason).
fn watch(
    group: &mut Group,
    capture: &Capture,
    limits: ProcessLimits,
    progress: impl Fn() -> u64,
    cancel: &Cancel,
) -> io::Result<Option<Ending>> {
    let mut asleep = Duration::ZERO;
    let (mut last_progress, mut time_at_progress) = (0, Duration::ZERO);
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
        let usage = group.usage()?;
        if !usage.is_running {
            asleep += sampled.elapsed().min(LONGEST_SAMPLE);
        }
        sampled = Instant::now();
        let progress = progress();
        if progress > last_progress {
            if last_progress == 0 {
                asleep = Duration::ZERO;
            }
            (last_progress, time_at_progress) = (progress, usage.cpu + asleep);
        }
        let time = usage.cpu + asleep;
        let is_late = if progress == 0 {
            usage.cpu > limits.time || asleep > LONGEST_WAIT
        } else {
            time > limits
                .time
                .min(time_at_progress + limits.time_without_progress)
        };
        return Ok(Some(if cancel.is_cancelled() {
            Ending::Cancelled
        } else if usage.memory > limits.memory {
            Ending::Memory
        } else if capture.length() > MAX_OUTPUT {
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

/// Stops runs from another thread. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every run that was given this flag, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Has [`Cancel::cancel`] been called?
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
