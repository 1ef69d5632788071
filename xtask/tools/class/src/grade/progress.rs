//! Shows how far the grading is.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use term::progress::StatusLine;

/// The pace of fewer files than this says little.
const ENOUGH_FOR_AN_ESTIMATE: usize = 20;

pub struct Progress {
    total: usize,
    started: Instant,
    /// How many are done, and the line that says so.
    shown: Mutex<(usize, StatusLine)>,
}

impl Progress {
    pub fn new(total: usize) -> Progress {
        Progress {
            total,
            started: Instant::now(),
            shown: Mutex::default(),
        }
    }

    /// Counts one more file as graded.
    pub fn advance(&self) {
        let (done, line) = &mut *self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        let mut text = format!("{done} of {} graded", self.total);
        if *done >= ENOUGH_FOR_AN_ESTIMATE {
            let pace = self.started.elapsed().as_secs_f64() / *done as f64;
            let minutes = (pace * (self.total - *done) as f64 / 60.0).ceil();
            text += &format!(", under {} min to go", minutes.max(1.0));
        }
        line.show(&text);
    }
}
