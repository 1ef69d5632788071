//! For tests that drive the real programs: a throwaway copy of the course, what a program
//! printed, and a pseudo-terminal.

mod checkout;
#[cfg(target_os = "linux")]
mod faults;
mod finished;
#[cfg(unix)]
pub mod terminal;

pub use checkout::{Checkout, files_under, workspace};
#[cfg(target_os = "linux")]
pub use faults::FaultyMachine;
pub use finished::Finished;
