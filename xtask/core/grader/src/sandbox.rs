//! Starts programs through the sandbox's launcher, for code that is not the user's own.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use course::Course;
use course::workspace::Tool;
use files::Cache;
use supervisor::{Launcher, platform};

use crate::toolchain;

/// A launcher that is known to work on this machine.
#[derive(Clone, Debug)]
pub struct Sandbox {
    program: PathBuf,
    launcher: Launcher,
}

impl Sandbox {
    /// Builds the launcher if need be and tries it. The error says why there is no sandbox.
    pub fn find(course: &Course) -> Result<Sandbox> {
        ensure!(platform::HAS_SANDBOX, "the sandbox needs Linux");
        // An autograder names one that is built already, or one of its own.
        let program = match env::var_os("QUEENS_LAUNCHER") {
            Some(program) => program.into(),
            None => course.workspace().build_tool(Tool::new("queens-sandbox"))?,
        };
        let scratch = Cache::open()?.scratch()?;
        let launcher = probe(&program, &[&course.root, scratch.path()])?;
        let sandbox = Sandbox { program, launcher };
        scratch.write("main.rs", "fn main() {}")?;
        sandbox
            .build_and_run(scratch.path())
            .context("this machine's compiler does not work inside the sandbox")?;
        Ok(sandbox)
    }

    /// Whether it is the kit's own launcher, or another.
    pub fn launcher(&self) -> Launcher {
        self.launcher
    }

    /// Fails if one of `private` is among the system's files, which sandboxed code can read.
    pub fn ensure_hidden(&self, private: &[&Path]) -> Result<()> {
        probe(&self.program, private)?;
        Ok(())
    }

    /// A compiler that can write only in `dir`. Besides the toolchain and the system's
    /// libraries, it can read only `readable`.
    pub(crate) fn compiler(&self, name: &str, dir: &Path, readable: &[&Path]) -> Command {
        let mut command = launcher_command(&self.program, readable);
        command.args(["--compiler", "--write"]).arg(dir);
        command.arg("--").arg(toolchain::tool(name));
        command.env("PATH", "/usr/local/bin:/usr/bin:/bin");
        command.env("TMPDIR", dir);
        toolchain::set_up_compiler(&mut command, dir);
        command
    }

    /// Runs the program that was made in `built`. It can write only in `dir`.
    pub(crate) fn program(&self, built: &Path, dir: &Path) -> Command {
        let program = toolchain::program_path(built);
        let mut command = launcher_command(&self.program, &[&program]);
        command.arg("--write").arg(dir).arg("--").arg(program);
        toolchain::set_up_program(&mut command, dir);
        command
    }

    /// Tries an empty program, so that no student is blamed for a linker that lives
    /// where the sandbox does not reach.
    fn build_and_run(&self, dir: &Path) -> Result<()> {
        let mut rustc = self.compiler("rustc", dir, &[]);
        toolchain::build_program(&mut rustc);
        toolchain::run_trusted(rustc, self.launcher)?;
        toolchain::run_trusted(self.program(dir, dir), self.launcher)?;
        Ok(())
    }
}

/// Has a launcher check that it works and can hide `private`, and learns whose it is.
fn probe(program: &Path, private: &[&Path]) -> Result<Launcher> {
    let mut command = launcher_command(program, &[]);
    for path in private {
        command.arg("--hide").arg(path);
    }
    command
        .arg("--probe")
        .env(Launcher::IDENTIFY, "1")
        .stdin(Stdio::null());
    let output = command
        .output()
        .with_context(|| format!("{} cannot be run", program.display()))?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    if output.stdout.trim_ascii() == Launcher::IDENTITY.as_bytes() {
        Ok(Launcher::Own)
    } else {
        Ok(Launcher::External)
    }
}

fn launcher_command(program: &Path, readable: &[&Path]) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    for path in toolchain::folders() {
        command.arg("--read").arg(path);
    }
    for path in readable {
        command.arg("--read").arg(path);
    }
    command
}
