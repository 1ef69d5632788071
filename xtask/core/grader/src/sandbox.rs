//! Starts programs through the sandbox's launcher, for code that is not the user's own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use course::Course;
use supervisor::{Role, platform};

use crate::build::{cargo, toolchain};
use crate::cache::Cache;

/// The launcher, known to work on this machine.
#[derive(Clone, Debug)]
pub struct Sandbox {
    launcher: PathBuf,
}

impl Sandbox {
    /// Builds the launcher if need be and tries it. The error says why there is no sandbox.
    pub fn find(course: &Course) -> Result<Sandbox> {
        ensure!(platform::HAS_SANDBOX, "the sandbox needs Linux");
        // An autograder names one that is built already, or one of its own.
        let launcher = match std::env::var_os("QUEENS_LAUNCHER") {
            Some(launcher) => launcher.into(),
            None => cargo::build_tool(course, "queens-sandbox", "xtask", &[])?,
        };
        let sandbox = Sandbox { launcher };
        let scratch = Cache::open()?.scratch()?;
        sandbox.ensure_hidden(&[&course.root, scratch.path()])?;
        scratch.write("main.rs", "fn main() {}")?;
        sandbox
            .rehearse(scratch.path())
            .context("this machine's compiler does not work inside the sandbox")?;
        Ok(sandbox)
    }

    /// Fails if one of `private` is among the system's files, which sandboxed code can read.
    pub fn ensure_hidden(&self, private: &[&Path]) -> Result<()> {
        let mut probe = self.launcher(&[]);
        for path in private {
            probe.arg("--hide").arg(path);
        }
        let probe = probe.arg("--probe").stdin(Stdio::null()).output()?;
        let reason = String::from_utf8_lossy(&probe.stderr);
        ensure!(probe.status.success(), "{}", reason.trim());
        Ok(())
    }

    /// Builds and runs an empty program, so that no student is blamed for a linker
    /// that lives where the sandbox does not reach.
    fn rehearse(&self, dir: &Path) -> Result<()> {
        let place = toolchain::Place {
            dir,
            sandbox: Some(self),
            readable: Vec::new(),
        };
        let mut rustc = toolchain::compiler("rustc", place);
        toolchain::as_program(&mut rustc);
        toolchain::run_trusted(rustc)?;
        toolchain::run_trusted(toolchain::program_command(dir, dir, Some(self)))?;
        Ok(())
    }

    /// A command that runs `program` with none of our environment. Besides the toolchain
    /// and the system's libraries it can read only `readable`, and write only in `writable`.
    pub(crate) fn command(
        &self,
        role: Role,
        program: &Path,
        readable: &[&Path],
        writable: &Path,
    ) -> Command {
        let mut command = self.launcher(readable);
        command.args((role == Role::Tool).then_some("--compiler"));
        command.arg("--write").arg(writable).arg("--").arg(program);
        command
    }

    fn launcher(&self, readable: &[&Path]) -> Command {
        let mut command = Command::new(&self.launcher);
        command.env_clear();
        let toolchain = toolchain::folders();
        for path in (toolchain.iter().map(PathBuf::as_path)).chain(readable.iter().copied()) {
            command.arg("--read").arg(path);
        }
        command
    }
}
