//! Progress and an estimate, on standard error, once a count turns out long.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use queens_solve::count::Progress;

const QUIET_START: Duration = Duration::from_secs(1);
const TERMINAL_INTERVAL: Duration = Duration::from_millis(250);
/// A log keeps every line, so it gets few.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// Wide enough to cover any earlier line.
const WIDTH: usize = 64;

/// Rewrites one line on a terminal, and erases it when dropped.
pub struct Meter {
    started: Instant,
    on_terminal: bool,
    /// How long after the start the next line is due.
    due: Mutex<Duration>,
}

impl Meter {
    pub fn start() -> Meter {
        Meter {
            started: Instant::now(),
            on_terminal: io::stderr().is_terminal(),
            due: Mutex::new(QUIET_START),
        }
    }

    pub fn show(&self, progress: Progress) {
        // A thread that finds another one printing goes back to work.
        let Ok(mut due) = self.due.try_lock() else {
            return;
        };
        let elapsed = self.started.elapsed();
        if elapsed < *due {
            return;
        }
        let line = describe(progress, elapsed);
        let (text, interval) = match self.on_terminal {
            true => (format!("\r{line:WIDTH$}"), TERMINAL_INTERVAL),
            false => (format!("{line}\n"), LOG_INTERVAL),
        };
        *due = elapsed + interval;
        print(&text);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        let has_shown = self.due.get_mut().is_ok_and(|due| *due > QUIET_START);
        if self.on_terminal && has_shown {
            print(&format!("\r{:WIDTH$}\r", ""));
        }
    }
}

/// A count goes on even if nobody is left to read its progress.
fn print(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn describe(Progress { done, total }: Progress, elapsed: Duration) -> String {
    let left = elapsed.mul_f64((total - done) as f64 / done as f64);
    format!(
        "counting: {:.1}% after {}, about {} left",
        100.0 * done as f64 / total as f64,
        in_words(elapsed),
        in_words(left),
    )
}

fn in_words(time: Duration) -> String {
    match time.as_secs().max(1) {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

#[cfg(test)]
mod tests;
