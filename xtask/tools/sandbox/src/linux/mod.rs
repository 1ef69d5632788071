//! Reads the command line, puts up the guards, and starts the program.

mod calls;
mod exec;
mod files;

use std::{env, io};

use anyhow::{Context, Result};
use queens_sandbox::Request;
use supervisor::Launcher;

use self::exec::Ticket;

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
    if let Some(program) = request.command.first() {
        let error = ticket.exec(&request.command);
        return Err(error).with_context(|| format!("{} cannot be run", program.display()));
    }
    if env::var_os(Launcher::IDENTIFY).is_some() {
        println!("{}", Launcher::IDENTITY);
    }
    Ok(())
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
