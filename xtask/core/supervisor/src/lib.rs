//! Runs a program that may misbehave, within limits, and leaves nothing running.
//!
//! All that differs between Linux, macOS and Windows is in [`platform`].

mod capture;
mod limits;
pub mod platform;
mod run;
pub mod signals;
mod threads;

pub use capture::Captured;
pub use limits::{Ending, Launcher, ProcessLimits, Role};
pub use run::Cancel;
pub use run::{ProcessOutput, run};
pub use threads::ensure_enough_processes;
