//! One process of a compiled exercise, and whether the machine let it do its work.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use files::Scratch;
use protocol::{CALLS_FILE, MACHINE_FAULT, READY, REPLIES_FILE};
use supervisor::{Ending, ProcessLimits, ProcessOutput, platform};

use crate::environment::Environment;

const MAX_REPLY_BYTES: u64 = 8 << 20;

/// A process that has answered some calls.
pub(super) struct Launched {
    pub(super) replies: Vec<u8>,
    pub(super) process: ProcessOutput,
    /// What kept it from its work, if that was not the student's code.
    pub(super) machine_fault: Option<String>,
}

impl Launched {
    /// Has `command`, which runs in `dir`, answer `calls`.
    pub(super) fn new(
        environment: &Environment,
        command: Command,
        dir: &Scratch,
        calls: &[u8],
        limits: ProcessLimits,
    ) -> Result<Launched> {
        dir.write(CALLS_FILE, calls)?;
        let path = dir.write(REPLIES_FILE, [])?;
        let unreadable = || format!("{} cannot be read", path.display());
        // Opened now, so that the program cannot put a link to some other file in its place.
        let reply_file = File::open(&path).with_context(unreadable)?;
        let progress = || reply_file.metadata().map_or(0, |file| file.len());
        let process = environment
            .supervise(command, limits, progress)
            .map_err(|error| cannot_start(error, dir.path()))?;
        let mut replies = Vec::new();
        reply_file
            .take(MAX_REPLY_BYTES)
            .read_to_end(&mut replies)
            .with_context(unreadable)?;
        Ok(Launched {
            machine_fault: machine_fault(&process, !replies.is_empty(), dir),
            replies: replies.split_off(READY.len().min(replies.len())),
            process,
        })
    }

    /// Whether its ending may be the machine's doing. A program aborts when it is refused
    /// memory, and on Windows one that is killed looks as if it had called `exit`.
    pub(super) fn deserves_another_try(&self) -> bool {
        self.machine_fault.is_some()
            || match self.process.ending {
                Ending::Crashed => true,
                Ending::Exited(status) => platform::KILLED_STATUSES.contains(&status),
                _ => false,
            }
    }
}

/// Until a process `has_started` the harness, none of the student's code has run.
fn machine_fault(process: &ProcessOutput, has_started: bool, dir: &Scratch) -> Option<String> {
    let output = process.output.tail();
    let last_line = output.lines().last().unwrap_or_default();
    match (process.ending, last_line.strip_prefix(MACHINE_FAULT)) {
        (Ending::Killed, _) => Some("something else ended or suspended it".to_string()),
        (Ending::Exited(1), Some(cause)) => Some(cause.to_string()),
        (ending @ (Ending::Exited(_) | Ending::Crashed | Ending::Asleep), _) if !has_started => {
            let cause = format!("its program did not start ({ending:?}) {last_line}");
            Some(cause.trim().to_string())
        }
        // Code that ignores an error in writing a file goes on to a wrong answer.
        _ if is_disk_full(dir) => Some("its disk is full".to_string()),
        _ => None,
    }
}

fn is_disk_full(dir: &Scratch) -> bool {
    // Only a new file, since the student's code may have left a link of any name.
    let file = File::create_new(dir.path().join("is there room"));
    let written = file.and_then(|mut file| file.write_all(&[0; 4096]));
    written.is_err_and(|error| {
        matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded
        )
    })
}

/// Adds the next step to an error in starting a program that was to run in `dir`.
pub(super) fn cannot_start(error: anyhow::Error, dir: &Path) -> anyhow::Error {
    let folder = dir.parent().unwrap_or(dir).display();
    if error.downcast_ref().is_some_and(platform::is_blocked) {
        error.context(format!(
            "this machine blocks new programs in {folder}, so there is no verdict. Allow that \
             folder in your antivirus, or set QUEENS_CACHE to a folder where programs may run"
        ))
    } else if error.is::<io::Error>() {
        error.context(format!(
            "the program that was compiled in {folder} cannot be run. Close some \
             other programs, and try again"
        ))
    } else {
        error
    }
}
