//! Runs a command, and turns its result into an exit status.

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, io};

use anyhow::{Error, Result, bail};

use crate::arguments::{Arguments, HelpRequested};
use crate::label::Label;
use crate::output::{finish, tell};
use crate::text::listed;

/// How a command ended. The numbers are its exit status, and a worse end sorts later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// It did its job, and found nothing to object to.
    Success = 0,
    /// It did its job, and the answer is no: work remains, files differ, a move is refused.
    Failure = 1,
    /// It could not do its job.
    CouldNotRun = 2,
}

impl Exit {
    /// [`Exit::Success`] or [`Exit::Failure`].
    pub fn success_if(condition: bool) -> Exit {
        if condition {
            Exit::Success
        } else {
            Exit::Failure
        }
    }
}

/// One command of `cargo xtask`.
pub struct Command {
    /// What is typed after `cargo xtask`.
    pub name: &'static str,
    /// What `--help` prints.
    pub usage: &'static str,
    /// What it does.
    pub run: fn(Arguments) -> Result<Exit>,
}

impl Command {
    /// Runs it on the arguments that follow its name. If they ask for help, `fit_help` may
    /// shorten that.
    pub fn execute(
        &self,
        arguments: impl IntoIterator<Item = OsString>,
        fit_help: fn(&str) -> String,
    ) -> Result<Exit> {
        match (self.run)(Arguments::new(self.name, arguments)) {
            Err(error) if error.is::<HelpRequested>() => finish(&fit_help(self.usage)),
            result => result,
        }
    }
}

/// The whole `main` of a program: an error is reported, and exits with 2.
pub fn run(main: impl FnOnce() -> Result<Exit>) -> ExitCode {
    let exit = main().unwrap_or_else(|error| {
        report_error(&error);
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

/// The whole `main` of a program whose first argument names one of `commands`.
pub fn dispatch(commands: &[Command], fit_help: fn(&str) -> String) -> ExitCode {
    run(|| {
        let mut arguments = env::args_os().skip(1);
        let name = arguments.next().unwrap_or_default();
        let Some(command) = commands.iter().find(|command| name == command.name) else {
            let names = listed(commands.iter().map(|command| command.name));
            bail!("run this program through `cargo xtask`. It has {names}");
        };
        command.execute(arguments, fit_help)
    })
}

/// Prints an error with its causes, on standard error.
pub fn report_error(error: &Error) {
    tell(Label::Error, &format!("{error:#}"));
}

/// For a command that streams its output: a reader such as `head` may leave early.
pub fn allow_closed_pipe(result: Result<Exit>) -> Result<Exit> {
    let kind = |error: &Error| error.downcast_ref().map(io::Error::kind);
    match result {
        Err(error) if kind(&error) == Some(io::ErrorKind::BrokenPipe) => Ok(Exit::Success),
        other => other,
    }
}
