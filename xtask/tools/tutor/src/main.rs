//! The commands for students that come after a first verdict.

mod call;
mod growth;
mod keyboard;
mod pager;
mod quiz;
mod trace;
mod try_it;
mod unit_tests;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use course::{Course, WorkDir, WorkOptions};
use grader::report::CompileError;
use grader::{Grader, view};
use term::Exit;

fn main() -> ExitCode {
    term::dispatch(
        &[
            growth::COMMAND,
            quiz::COMMAND,
            trace::COMMAND,
            try_it::COMMAND,
            unit_tests::COMMAND,
            watch::COMMAND,
        ],
        course::help_for_this_copy,
    )
}

/// The grader of the course that we are in. From now on, Ctrl-C ends the student's code too.
fn start_grader() -> Result<Grader> {
    Ok(start_grader_for(&WorkOptions::default())?.0)
}

/// The same for anyone's work, with the folder that holds it.
fn start_grader_for(whose: &WorkOptions) -> Result<(Grader, WorkDir)> {
    tui::exit_on_termination()?;
    let course = Course::find()?;
    let dir = whose.dir(&course)?;
    Ok((Grader::for_work_in(course, &dir)?, dir))
}

/// Shows why the student's file makes no program, so that the command could not run.
fn could_not_build(error: &CompileError) -> Result<Exit> {
    term::say(&view::painted_all(&error.messages))?;
    Ok(Exit::CouldNotRun)
}
