//! The commands for those who mark a class's work.

mod diff;
mod grade;
mod intake;

use std::process::ExitCode;

fn main() -> ExitCode {
    term::dispatch(&[grade::COMMAND, grade::GRADESCOPE, diff::COMMAND])
}
