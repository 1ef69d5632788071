//! Ctrl-C, and other requests to end the program.
//!
//! A supervised program does not get the terminal's Ctrl-C. So each `main` that runs one
//! calls one of these two functions first.

use std::io;

use crate::platform;

/// A request to end.
#[derive(Clone, Copy, Debug)]
pub struct Signal(i32);

impl Signal {
    /// Kills every supervised program, and ends this one as the signal would have.
    /// No run returns in between, so a killed program is never taken for one that crashed.
    pub fn terminate(self) {
        platform::terminate(self.0);
    }
}

/// From now on, a request to end kills every supervised program too.
pub fn exit_on_termination() -> io::Result<()> {
    on_termination(Signal::terminate)
}

/// From now on, a request to end only calls `handler`, on a thread of its own.
pub fn on_termination(mut handler: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    platform::on_termination(move |number| handler(Signal(number)))
}
