//! The command line that the grader gives to any launcher.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use lexopt::Arg::{Long, Value};
use supervisor::Role;

/// What a launcher is asked to do.
pub struct Request {
    /// Whose code the program is.
    pub role: Role,
    /// What it may read.
    pub readable: Vec<PathBuf>,
    /// What it may change.
    pub writable: Vec<PathBuf>,
    /// What must turn out to be unreadable.
    pub hidden: Vec<PathBuf>,
    /// The program and its arguments. Empty for a probe, which only checks that it could run one.
    pub command: Vec<OsString>,
}

impl Request {
    /// Reads this program's arguments.
    pub fn from_command_line() -> Result<Request> {
        let mut request = Request {
            role: Role::Student,
            readable: Vec::new(),
            writable: Vec::new(),
            hidden: Vec::new(),
            command: Vec::new(),
        };
        let mut is_probe = false;
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("probe") => is_probe = true,
                Long("compiler") => request.role = Role::Compiler,
                Long("read") => request.readable.push(parser.value()?.into()),
                Long("write") => request.writable.push(parser.value()?.into()),
                Long("hide") => request.hidden.push(parser.value()?.into()),
                Value(program) => {
                    request.command.push(program);
                    request.command.extend(parser.raw_args()?);
                }
                other => bail!(other.unexpected()),
            }
        }
        ensure!(
            is_probe == request.command.is_empty(),
            "give either --probe, or -- and a program to run"
        );
        Ok(request)
    }
}

/// Ends a launcher. Its reason has no label, because the grader quotes it in a sentence.
pub fn exit_status(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason:#}");
            ExitCode::from(2)
        }
    }
}
