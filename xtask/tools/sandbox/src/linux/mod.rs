//! Reads the command line, puts up the guards, and starts the program.

mod calls;
mod exec;
mod files;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use lexopt::Arg::{Long, Value};

use calls::Role;
use exec::Ticket;

#[derive(Default)]
struct Request {
    is_probe: bool,
    role: Role,
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
    /// What must turn out to be unreadable.
    hidden: Vec<PathBuf>,
    command: Vec<OsString>,
}

/// Returns only from a probe or with an error. No program runs with a guard missing.
pub fn run() -> Result<()> {
    // SAFETY: this program has one thread.
    unsafe { supervisor::platform::adopt_limits() }?;
    let request = Request::from_command_line()?;
    for path in &request.hidden {
        files::ensure_hidden(path, &request.readable)?;
    }
    let ticket = Ticket::random();
    close_inherited_files().context("open files cannot be closed. That needs Linux 5.13")?;
    files::restrict(&request.readable, &request.writable)?;
    calls::restrict(request.role, ticket).context("seccomp cannot be used here")?;
    match request.is_probe {
        true => Ok(()),
        false => Err(ticket.exec(&request.command))
            .with_context(|| format!("{} cannot be run", request.command[0].display())),
    }
}

impl Request {
    fn from_command_line() -> Result<Request> {
        let mut request = Request::default();
        let mut words = lexopt::Parser::from_env();
        while let Some(word) = words.next()? {
            match word {
                Long("probe") => request.is_probe = true,
                Long("compiler") => request.role = Role::Compiler,
                Long("read") => request.readable.push(words.value()?.into()),
                Long("write") => request.writable.push(words.value()?.into()),
                Long("hide") => request.hidden.push(words.value()?.into()),
                Value(program) => {
                    request.command.push(program);
                    request.command.extend(words.raw_args()?);
                }
                other => bail!(other.unexpected()),
            }
        }
        ensure!(
            request.is_probe == request.command.is_empty(),
            "give either --probe, or -- and a program to run"
        );
        Ok(request)
    }
}

/// Landlock checks a file only as it is opened, and a shell or `make` may have left some open.
fn close_inherited_files() -> io::Result<()> {
    let after_stderr: libc::c_uint = 3;
    // SAFETY: a plain system call. Nothing in this program holds one of these files.
    match unsafe { libc::syscall(libc::SYS_close_range, after_stderr, libc::c_uint::MAX, 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
