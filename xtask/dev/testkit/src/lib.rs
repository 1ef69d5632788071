//! For tests that drive the real programs: a throwaway copy of the course, what a program
//! printed, and a pseudo-terminal.

mod checkout;
mod finished;
#[cfg(unix)]
pub mod terminal;

pub use checkout::{Checkout, files_under, workspace};
pub use finished::Finished;
