//! The commands for those who mark a class's work.

mod diff;
mod grade;
mod intake;
mod one_student;
mod spelling;

use std::process::ExitCode;

fn main() -> ExitCode {
    term::dispatch(
        &[
            grade::COMMAND,
            grade::GRADESCOPE,
            diff::COMMAND,
            one_student::UNPACK,
        ],
        str::to_string,
    )
}
