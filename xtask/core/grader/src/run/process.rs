//! One process of a compiled exercise, and whether the machine let it do its work.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use files::Scratch;
use protocol::{CALLS_FILE, MACHINE_FAULT, READY, REPLIES_FILE};
use supervisor::{Cancel, Ending, ProcessLimits, ProcessOutput, platform};

use crate::environment::Environment;

const MOST_REPLY_BYTES: u64 = 8 << 20;

/// A process that has answered some calls.
pub(super) struct Launched {
    pub(super) replies: Vec<u8>,
    pub(super) process: ProcessOutput,
    /// Whether it got as far as the harness. Before that, no code of the student's runs.
    has_started: bool,
}

impl Launched {
    /// Has `command`, which runs in `dir`, answer `calls`.
    pub(super) fn new(
        environment: &Environment,
        command: Command,
        dir: &Scratch,
        calls: &[u8],
        limits: ProcessLimits,
        cancel: &Cancel,
    ) -> Result<Launched> {
        dir.write(CALLS_FILE, calls)?;
        let path = dir.write(REPLIES_FILE, [])?;
        let unreadable = || format!("{} cannot be read", path.display());
        // Opened now, so that the program cannot put a link to some other file in its place.
        let reply_file = File::open(&path).with_context(unreadable)?;
        let is_loaded = || reply_file.metadata().is_ok_and(|file| file.len() > 0);
        let process = environment
            .supervise(command, limits, is_loaded, cancel)
            .map_err(|error| cannot_start(error, dir.path()))?;
        let mut replies = Vec::new();
        reply_file
            .take(MOST_REPLY_BYTES)
            .read_to_end(&mut replies)
            .with_context(unreadable)?;
        Ok(Launched {
            has_started: !replies.is_empty(),
            replies: replies.split_off(READY.len().min(replies.len())),
            process,
        })
    }

    /// What kept it from its work, if that was not the student's code.
    pub(super) fn machine_fault(&self) -> Option<String> {
        let output = self.process.output.tail();
        let last_line = output.lines().last().unwrap_or_default();
        match (self.process.ending, last_line.strip_prefix(MACHINE_FAULT)) {
            (Ending::Killed, _) => Some("something else on this machine ended it".to_string()),
            (Ending::Exited(1), Some(cause)) => Some(cause.to_string()),
            (ending @ (Ending::Exited(_) | Ending::Crashed | Ending::Asleep), _)
                if !self.has_started =>
            {
                Some(
                    format!("its program did not start ({ending:?}) {last_line}")
                        .trim()
                        .to_string(),
                )
            }
            _ => None,
        }
    }

    /// Whether it may have been ended from outside, in a way that `exit` can mimic.
    pub(super) fn may_have_been_killed(&self) -> bool {
        matches!(self.process.ending, Ending::Exited(status) if platform::KILLED_STATUSES.contains(&status))
    }
}

/// Adds the next step to an error in starting a program that was to run in `dir`.
pub(super) fn cannot_start(error: anyhow::Error, dir: &Path) -> anyhow::Error {
    let folder = dir.parent().unwrap_or(dir).display();
    if error.downcast_ref().is_some_and(platform::is_blocked) {
        error.context(format!(
            "this machine blocks new programs in {folder}, so there is no verdict. Allow that folder \
             in your antivirus, or set QUEENS_CACHE to a folder where programs may run"
        ))
    } else if error.is::<io::Error>() {
        error.context(format!(
            "the program that was compiled in {folder} cannot be run. Close some other programs, and try again"
        ))
    } else {
        error
    }
}
