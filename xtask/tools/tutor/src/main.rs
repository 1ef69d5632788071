//! The commands that keep a student company: `watch`, `try`, `trace` and `test`.

mod arguments;
mod call;
mod keyboard;
mod screen;
mod trace;
mod try_it;
mod unit_tests;
mod watch;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, bail};
use course::Course;
use grader::{Grader, view};

use crate::arguments::Arguments;

type Command = fn(&'static Grader, Arguments) -> Result<ExitCode>;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| view::refuse(&error))
}

fn run() -> Result<ExitCode> {
    let name = env::args_os().nth(1).unwrap_or_default();
    let (command, usage): (Command, _) = match name.to_str() {
        Some("watch") => (watch::run, watch::USAGE),
        Some("try") => (try_it::run, try_it::USAGE),
        Some("trace") => (trace::run, trace::USAGE),
        Some("test") => (unit_tests::run, unit_tests::USAGE),
        _ => bail!("run this through `cargo xtask`, with watch, try, trace or test"),
    };
    let arguments = Arguments::read(&name.to_string_lossy(), env::args_os().skip(2))?;
    if arguments.wants_help {
        return view::finish(usage);
    }
    // It lasts as long as the program, so that any thread may borrow it.
    let grader = Box::leak(Box::new(Grader::new(Course::find()?)?));
    command(grader, arguments)
}
