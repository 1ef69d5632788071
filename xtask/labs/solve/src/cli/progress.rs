//! Progress and an estimate, on standard error, once a count turns out long.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use queens_solve::count::Progress;
use term::progress::StatusLine;

const QUIET_START: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(250);

pub struct Meter {
    started: Instant,
    /// The line, and how long after the start its next update is due.
    shown: Mutex<(StatusLine, Duration)>,
}

impl Meter {
    pub fn start() -> Meter {
        Meter {
            started: Instant::now(),
            shown: Mutex::new((StatusLine::default(), QUIET_START)),
        }
    }

    pub fn show(&self, progress: Progress) {
        // A thread that finds another one printing goes back to work.
        let Ok(mut shown) = self.shown.try_lock() else {
            return;
        };
        let (line, due) = &mut *shown;
        let elapsed = self.started.elapsed();
        if elapsed >= *due {
            *due = elapsed + INTERVAL;
            line.show(&describe(progress, elapsed));
        }
    }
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
