//! Shows how far a job is.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::output::notice;

/// A log keeps every line, so it gets few.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// How many of a bar's `length` cells are filled when `done` of `total` are done.
pub fn filled_cells(done: usize, total: usize, length: usize) -> usize {
    (length * done).checked_div(total).unwrap_or(0)
}

/// A line on standard error. A terminal has it rewritten in place, and erased at the end.
pub struct StatusLine {
    is_terminal: bool,
    /// The width of the line that is on the terminal.
    width: usize,
    last_logged: Option<Instant>,
}

impl Default for StatusLine {
    fn default() -> StatusLine {
        StatusLine {
            is_terminal: io::stderr().is_terminal(),
            width: 0,
            last_logged: None,
        }
    }
}

impl StatusLine {
    /// Replaces the line.
    pub fn show(&mut self, line: &str) {
        if self.is_terminal {
            let _ = write!(io::stderr(), "\r{line:<0$}", self.width);
            self.width = line.chars().count();
        } else if self
            .last_logged
            .is_none_or(|time| time.elapsed() >= LOG_INTERVAL)
        {
            notice(line);
            self.last_logged = Some(Instant::now());
        }
    }

    /// Replaces the line on a terminal, and leaves a log alone.
    pub fn show_on_terminal(&mut self, line: &str) {
        if self.is_terminal {
            self.show(line);
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", self.width);
        }
    }
}
