//! The sandbox's launcher: it confines itself, and then becomes another program.
//!
//! ```text
//! queens-sandbox [--compiler] [--read PATH]... [--write DIR]... -- PROGRAM [ARGUMENT]...
//! queens-sandbox --probe [--read PATH]... [--hide PATH]...
//! ```
//!
//! Landlock decides which files open, and seccomp which system calls exist.
//! `docs/sandbox.md` says what that promises.

use std::process::ExitCode;

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
use linux::run;

#[cfg(not(target_os = "linux"))]
fn run() -> anyhow::Result<()> {
    anyhow::bail!("the sandbox needs Linux")
}

fn main() -> ExitCode {
    queens_sandbox::exit_status(run())
}
