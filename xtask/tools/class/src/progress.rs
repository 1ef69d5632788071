//! Shows how far the grading is, and hears Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use grader::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const TICK: Duration = Duration::from_millis(100);

/// Hears Ctrl-C for as long as it lives. A second Ctrl-C ends the program at once.
///
/// Left to itself, the supervisor would kill the students' programs first, and in the moment
/// before our own end a killed program could be stored as one that crashed.
pub struct Watcher {
    is_stopping: Arc<AtomicBool>,
}

impl Watcher {
    /// Must come before the first run, even the sandbox's own trial, because that is when the
    /// supervisor looks for a handler.
    pub fn start() -> Result<Watcher> {
        let is_stopping = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, is_stopping.clone())?;
            flag::register(signal, is_stopping.clone())?;
        }
        Ok(Watcher { is_stopping })
    }

    /// Runs `work`, which counts up to `total`. Ctrl-C throws `cancel`.
    pub fn watch<T>(
        &self,
        total: usize,
        cancel: &Cancel,
        work: impl FnOnce(&AtomicUsize) -> T,
    ) -> T {
        let done = &AtomicUsize::new(0);
        let (running, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut meter = Meter::new(total);
                while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if self.is_stopping.load(Relaxed) {
                        cancel.cancel();
                    }
                    meter.show(done.load(Relaxed));
                }
            });
            let _running = running;
            work(done)
        })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        // From here on, every Ctrl-C counts as the second.
        self.is_stopping.store(true, Relaxed);
    }
}

/// One line that is redrawn on a terminal, and a line for each tenth in a log.
struct Meter {
    total: usize,
    started: Instant,
    is_terminal: bool,
    shown: String,
    tenths: usize,
}

impl Meter {
    fn new(total: usize) -> Meter {
        Meter {
            total,
            started: Instant::now(),
            is_terminal: io::stderr().is_terminal(),
            shown: String::new(),
            tenths: 0,
        }
    }

    fn show(&mut self, done: usize) {
        let mut line = format!("{done} of {} graded", self.total);
        let tenths = done * 10 / self.total.max(1);
        if done >= 20 {
            let pace = self.started.elapsed().as_secs_f64() / done as f64;
            let minutes = (pace * (self.total - done) as f64 / 60.0).ceil();
            line += &format!(", under {} min to go", minutes.max(1.0));
        }
        if self.is_terminal && line != self.shown {
            let _ = write!(io::stderr(), "\r{line:<50}");
        } else if !self.is_terminal && tenths > self.tenths {
            let _ = writeln!(io::stderr(), "{line}");
        }
        (self.shown, self.tenths) = (line, tenths);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.is_terminal {
            let _ = write!(io::stderr(), "\r{:60}\r", "");
        }
    }
}
