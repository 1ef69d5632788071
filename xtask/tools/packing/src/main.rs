//! `submit` and `update`. They are apart from the tutor, so that `watch` need not wait for `zip`.

mod commands {
    pub mod submit;
    pub mod update;
}

use std::process::ExitCode;

use self::commands::{submit, update};

fn main() -> ExitCode {
    term::dispatch(
        &[submit::COMMAND, update::COMMAND],
        course::help_for_this_copy,
    )
}
