//! Starts a submission's compiler or program as the user `nobody`, where there is no Landlock.
//!
//! The grader stays root, so a submission can change neither it nor its results.

use std::ffi::OsString;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{fs, io};

use anyhow::{Context, Result, bail};

const NOBODY: u32 = 65534;

/// Takes the command line of `queens-sandbox`.
pub fn run(mut words: &[OsString]) -> Result<ExitCode> {
    loop {
        words = match words {
            // The grader goes on to build and run a program, which is the real probe.
            [flag] if flag == "--probe" => return Ok(ExitCode::SUCCESS),
            [flag, dir, rest @ ..] if flag == "--write" => {
                give_away(dir.as_ref()).context("the autograder must run as root")?;
                rest
            }
            [flag, _, rest @ ..] if flag == "--read" || flag == "--hide" => rest,
            [flag, rest @ ..] if flag == "--compiler" => rest,
            [flag, program, arguments @ ..] if flag == "--" => {
                let error = Command::new(program)
                    .args(arguments)
                    .uid(NOBODY)
                    .gid(NOBODY)
                    .exec();
                let program = program.display();
                return Err(error).context(format!("the user nobody cannot run {program}"));
            }
            _ => bail!("this program is for run_autograder. See docs/handout.md"),
        };
    }
}

/// The scratch folder, and the files that the grader has put there for the program to fill.
fn give_away(dir: &Path) -> io::Result<()> {
    for entry in fs::read_dir(dir)? {
        lchown(entry?.path(), Some(NOBODY), Some(NOBODY))?;
    }
    lchown(dir, Some(NOBODY), Some(NOBODY))
}
