//! A launcher for an autograder that has no Landlock: it runs a submission's compiler or
//! program as the user `nobody`.
//!
//! The grader stays root, so a submission can change neither it nor its results.

use std::process::ExitCode;

use anyhow::Result;

fn main() -> ExitCode {
    queens_sandbox::exit_status(run())
}

#[cfg(unix)]
fn run() -> Result<()> {
    use std::os::unix::fs::lchown;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use anyhow::Context;

    const NOBODY: u32 = 65534;

    let request = queens_sandbox::Request::from_command_line()?;
    // After a probe the grader builds and runs a program, which is the real test.
    let [program, arguments @ ..] = &request.command[..] else {
        return Ok(());
    };
    for dir in &request.writable {
        let give_away = |path| {
            lchown(path, Some(NOBODY), Some(NOBODY)).context("the autograder must run as root")
        };
        // The grader has put files there for the program to fill.
        for entry in dir.read_dir()? {
            give_away(entry?.path())?;
        }
        give_away(dir.clone())?;
    }
    let error = Command::new(program)
        .args(arguments)
        .uid(NOBODY)
        .gid(NOBODY)
        .exec();
    Err(error).with_context(|| format!("the user nobody cannot run {}", program.display()))
}

#[cfg(not(unix))]
fn run() -> Result<()> {
    anyhow::bail!("an autograder needs Linux")
}
