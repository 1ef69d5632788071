//! Starts programs through the sandbox's launcher, for code that is not the user's own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use course::Course;
use supervisor::platform;

use crate::build::cargo;

/// The launcher, known to work on this machine.
#[derive(Clone, Debug)]
pub struct Sandbox {
    launcher: PathBuf,
}

impl Sandbox {
    /// Builds the launcher if need be and tries it. The error says why there is no sandbox.
    pub fn find(course: &Course) -> Result<Sandbox> {
        ensure!(platform::HAS_SANDBOX, "the sandbox needs Linux");
        let launcher = cargo::build_tool(course, "queens-sandbox", "xtask", &[])?;
        let mut probe = Command::new(&launcher);
        let probe = probe.arg("--probe").stdin(Stdio::null()).output()?;
        let reason = String::from_utf8_lossy(&probe.stderr);
        ensure!(probe.status.success(), "{}", reason.trim());
        Ok(Sandbox { launcher })
    }

    /// A command that runs `program` with none of our environment. Besides the
    /// system's own programs and libraries it can read only `readable`, and write
    /// only in `writable`.
    pub(crate) fn command(&self, program: &Path, readable: &[&Path], writable: &Path) -> Command {
        let mut command = Command::new(&self.launcher);
        command.env_clear();
        for path in readable {
            command.arg("--read").arg(path);
        }
        command.arg("--write").arg(writable).arg("--").arg(program);
        command
    }
}
