//! Runs a program that may misbehave, within limits, and leaves nothing running.
//!
//! All that differs between Linux, macOS and Windows is in [`platform`].

mod capture;
pub mod platform;
mod run;

pub use capture::Captured;
pub use run::{Cancel, Ending, Limits, Outcome, Role, run};
