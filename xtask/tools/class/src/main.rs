//! The commands for those who mark a class's work.

mod canvas;
mod compare;
mod diff;
mod grade;
mod intake;
mod lms;
mod moodle;
mod one_student;
mod person;
mod quiz_sheets;
mod table;

use std::process::ExitCode;

fn main() -> ExitCode {
    term::dispatch(
        &[
            grade::COMMAND,
            grade::GRADESCOPE,
            diff::COMMAND,
            one_student::UNPACK,
            quiz_sheets::COMMAND,
        ],
        str::to_string,
    )
}
