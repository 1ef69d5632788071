//! The commands for those who write the course and hand it out.

mod handout;
mod verify;

use std::process::ExitCode;

fn main() -> ExitCode {
    term::dispatch(&[handout::COMMAND, verify::COMMAND], str::to_string)
}
