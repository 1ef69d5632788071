//! Ctrl-C. While work is being graded, the first one stops the run tidily, so that it can
//! say what was saved. Any other ends the program at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use supervisor::{Cancel, signals};

#[derive(Clone, Default)]
pub struct Interrupt {
    cancel: Cancel,
    is_grading: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn listen() -> Result<Interrupt> {
        let interrupt = Interrupt::default();
        let Interrupt { cancel, is_grading } = interrupt.clone();
        signals::on_termination(move |signal| {
            if is_grading.swap(false, Ordering::Relaxed) {
                cancel.cancel();
            } else {
                signal.terminate();
            }
        })?;
        Ok(interrupt)
    }

    /// Runs `grade` with a flag that the first Ctrl-C sets.
    pub fn cancels<T>(&self, grade: impl FnOnce(&Cancel) -> T) -> T {
        self.is_grading.store(true, Ordering::Relaxed);
        let result = grade(&self.cancel);
        self.is_grading.store(false, Ordering::Relaxed);
        result
    }
}
