//! Starts programs through the sandbox's launcher, for code that is not the user's own.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use course::Course;
use course::workspace::Tool;
use files::{Cache, Scratch, time_written};
use supervisor::{Launcher, platform};
use walkdir::{DirEntry, WalkDir};

use crate::toolchain::{self, cache_key};

const KIND: &str = "launchers";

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
        let cache = Cache::open()?;
        let scratch = cache.scratch()?;
        let private = [course.root.as_path(), scratch.path()];
        // An autograder names one that is built already, or one of its own.
        if let Some(program) = env::var_os("QUEENS_LAUNCHER") {
            return Sandbox::tried(program.into(), &private, &scratch);
        }
        let key = launcher_key(course);
        if let Some(bytes) = cache.read(KIND, key)
            && let Ok((program, written)) = serde_json::from_slice::<(PathBuf, SystemTime)>(&bytes)
            && time_written(&program) == Some(written)
        {
            // What the kernel allows may have changed since, and asking takes no time.
            let launcher = probe(&program, &private)?;
            return Ok(Sandbox { program, launcher });
        }
        let program = course.workspace().build_tool(Tool::new("queens-sandbox"))?;
        let sandbox = Sandbox::tried(program, &private, &scratch)?;
        if let Ok(entry) = serde_json::to_vec(&(&sandbox.program, time_written(&sandbox.program))) {
            cache.write(KIND, key, &entry);
        }
        Ok(sandbox)
    }

    fn tried(program: PathBuf, private: &[&Path], scratch: &Scratch) -> Result<Sandbox> {
        let launcher = probe(&program, private)?;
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

/// Changes whenever cargo would build the launcher again: with its own files, or with a
/// library or compiler that it shares with this program.
fn launcher_key(course: &Course) -> u64 {
    let folder = course.workspace().root.join("xtask/tools/sandbox");
    let own = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let shared = [
        course.workspace().root.join("Cargo.lock"),
        env::current_exe().unwrap_or_default(),
    ];
    let paths = own.map(DirEntry::into_path).chain(shared);
    let times: Vec<_> = paths.map(|path| (time_written(&path), path)).collect();
    cache_key(times)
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
