//! Watches a running program against its limits.

use std::io;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::limits::{Ending, ProcessLimits, Role};
use crate::platform::Usage;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between samples is our own stall (a busy or suspended machine).
const LONGEST_SAMPLE: Duration = Duration::from_millis(50);
/// Stops a compiler whose linker is stuck, or a program that never loads.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const MOST_OUTPUT: u64 = 512 << 20;

/// A running program, whether it was spawned or forked.
pub(crate) trait Running {
    /// Waits for no longer than about `patience`, and says whether it has ended.
    fn has_ended(&mut self, patience: Duration) -> io::Result<bool>;
    fn usage(&mut self) -> io::Result<Usage>;
    fn bytes_printed(&self) -> u64;
}

/// Waits until the program ends (`None`) or has to be stopped (the reason).
pub(crate) fn watch(
    program: &mut dyn Running,
    limits: ProcessLimits,
    is_loaded: &dyn Fn() -> bool,
    cancel: &Cancel,
) -> io::Result<Option<Ending>> {
    let mut asleep = Duration::ZERO;
    let mut counts_sleep = false;
    let mut sampled = Instant::now();
    loop {
        if program.has_ended(SAMPLE_EVERY)? {
            return Ok(None);
        }
        if sampled.elapsed() < SAMPLE_EVERY {
            continue;
        }
        let usage = program.usage()?;
        if !counts_sleep && limits.role == Role::Student && is_loaded() {
            counts_sleep = true;
            asleep = Duration::ZERO;
        }
        if !usage.is_running {
            asleep += sampled.elapsed().min(LONGEST_SAMPLE);
        }
        sampled = Instant::now();
        let is_late = if counts_sleep {
            usage.cpu + asleep > limits.time
        } else {
            usage.cpu > limits.time || asleep > LONGEST_WAIT
        };
        return Ok(Some(if cancel.is_cancelled() {
            Ending::Cancelled
        } else if usage.memory > limits.memory {
            Ending::Memory
        } else if program.bytes_printed() > MOST_OUTPUT {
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
