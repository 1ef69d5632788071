//! Runs cargo on the kit's own workspace, for what is built on first use: tools, labs,
//! and the crates that an exercise may use.

use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, mem, thread};

use anyhow::{Context, Result, ensure};
use files::Cache;
use serde::{Deserialize, Serialize};

/// The folder of the kit's `Cargo.toml`.
#[derive(Clone, Debug, Hash)]
pub struct Workspace {
    /// Where it is.
    pub root: PathBuf,
}

/// One of the kit's programs, which has the name of its package.
#[derive(Clone, Copy, Debug)]
pub struct Tool<'a> {
    /// Its package.
    pub package: &'a str,
    /// The cargo profile to build it with.
    pub profile: &'a str,
    /// The features to turn on.
    pub features: &'a [&'a str],
}

impl Tool<'_> {
    /// A program built as `cargo xtask` is, so that it shares every library with that.
    pub const fn new(package: &str) -> Tool<'_> {
        Tool {
            package,
            profile: "xtask",
            features: &[],
        }
    }
}

/// A compiled crate, as cargo reported it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Library {
    /// Its `.rlib` and its `.rmeta`.
    pub files: Vec<PathBuf>,
    /// The files of all that it depends on.
    pub dependencies: Vec<PathBuf>,
    /// Whether all of it comes from a registry, and so cannot change unless `Cargo.lock` does.
    pub is_locked: bool,
}

/// The fields that we read of cargo's `compiler-artifact` message.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

impl Library {
    /// Picks it by name, since a crate may be finished before one that it depends on.
    fn among(mut artifacts: Vec<Artifact>, package: &str) -> Option<Library> {
        let is_locked = artifacts
            .iter()
            .all(|artifact| artifact.package_id.starts_with("registry+"));
        let name = package.replace('-', "_");
        let index = artifacts
            .iter()
            .position(|artifact| artifact.target.name == name)?;
        Some(Library {
            files: artifacts.remove(index).filenames,
            dependencies: artifacts
                .into_iter()
                .flat_map(|artifact| artifact.filenames)
                .collect(),
            is_locked,
        })
    }
}

impl Workspace {
    /// That of the course at `course_root`, unless `QUEENS_WORKSPACE` names another.
    /// The kit's tests grade copies of the course that hold no crates to build.
    pub(crate) fn of(course_root: &Path) -> Workspace {
        let named = env::var_os("QUEENS_WORKSPACE");
        Workspace {
            root: named.map_or_else(|| course_root.to_path_buf(), PathBuf::from),
        }
    }

    /// Whether it has the package in this folder under `xtask/`. A handout leaves some out.
    pub fn has(&self, folder: &str) -> bool {
        self.root.join("xtask").join(folder).is_dir()
    }

    /// Builds a program, and gives its path.
    pub fn build_tool(&self, tool: Tool) -> Result<PathBuf> {
        let mut command = self.build_command(tool.package, tool.profile);
        command.args(["--bin", tool.package]);
        for feature in tool.features {
            command.args(["--features", feature]);
        }
        let artifacts = run_build(command, tool.package)?;
        let program = artifacts
            .into_iter()
            .find_map(|artifact| artifact.executable);
        program.with_context(|| format!("cargo built no program for {}", tool.package))
    }

    /// A command of the instructors' program, which the students' programs ask to read downloads.
    pub fn class_command(&self, name: &str) -> Result<Command> {
        ensure!(
            self.has("tools/class"),
            "only the instructor's copy of the course opens zips and a class's work. \
             Unpack the files, and name their folder with --exercises"
        );
        let mut command = Command::new(self.build_tool(Tool::new("queens-class"))?);
        command.arg(name);
        Ok(command)
    }

    /// Builds a crate that an exercise may use.
    pub fn build_library(&self, package: &str) -> Result<Library> {
        let mut command = self.build_command(package, "exercise");
        // This outranks every other source of flags.
        command.env("CARGO_ENCODED_RUSTFLAGS", "");
        let artifacts = run_build(command, package)?;
        Library::among(artifacts, package)
            .with_context(|| format!("cargo built no library for {package}"))
    }

    fn build_command(&self, package: &str, profile: &str) -> Command {
        let mut command = cargo();
        // A relative CARGO_TARGET_DIR is relative to where the user is.
        if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(std::path::absolute) {
            command.env("CARGO_TARGET_DIR", target);
        }
        command.current_dir(&self.root);
        command.args([
            "build",
            "--color=never",
            "--message-format=json-render-diagnostics",
        ]);
        command.args(["--package", package, "--profile", profile]);
        command
    }
}

/// The cargo that started this program, or else the one that built it.
pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or(env!("CARGO").into()));
    command.stdin(Stdio::null());
    command
}

/// Runs `cargo build`, saying so if there is a wait.
fn run_build(mut command: Command, package: &str) -> Result<Vec<Artifact>> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().context("cargo cannot be run")?;
    let stdout = child.stdout.take().context("cargo has no output")?;
    let stderr = child.stderr.take().context("cargo has no output")?;
    let mut artifacts = Vec::new();
    let messages = thread::scope(|scope| {
        let read_artifacts = || {
            let lines = BufReader::new(stdout).lines().map_while(Result::ok);
            artifacts.extend(lines.filter_map(|line| serde_json::from_str::<Artifact>(&line).ok()));
        };
        thread::Builder::new()
            .spawn_scoped(scope, read_artifacts)
            .context("this machine's limit on processes (`ulimit -u`) is too low to run cargo")?;
        anyhow::Ok(report_waits(BufReader::new(stderr), package))
    })?;
    ensure!(
        child.wait()?.success(),
        "{package} could not be built. Its first build needs the network. Cargo said:\n{}",
        messages.join("\n").trim()
    );
    Ok(artifacts)
}

/// Says once what cargo is waiting for. Its other lines are kept for an error, since they
/// would write over `watch`.
fn report_waits(stderr: impl BufRead, package: &str) -> Vec<String> {
    let (mut others, mut is_announced) = (Vec::new(), false);
    for line in stderr.split(b'\n').map_while(Result::ok) {
        let line = files::decode(&line);
        match line.split_whitespace().next() {
            // The lock on the package cache is taken by every cargo, and only for a moment.
            Some("Blocking") if line.contains("directory") => {
                term::notice("Waiting for another cargo command to finish building.");
            }
            Some("Updating" | "Downloading" | "Downloaded" | "Compiling") => {
                if !mem::replace(&mut is_announced, true) {
                    term::notice(&format!(
                        "Building {package}. This happens once, and may take a minute."
                    ));
                }
            }
            _ => others.push(line.to_string()),
        }
    }
    others
}

const KIND: &str = "fetched";
const DONE: &str = "done";

/// Runs `cargo fetch`, once for each `Cargo.lock`. A failure is no error, and is tried
/// again only in the next hour, since a network that swallows requests makes it slow.
pub fn prefetch(workspace: &Workspace) {
    let Ok(cache) = Cache::open() else {
        return;
    };
    let lock = files::read(&workspace.root.join("Cargo.lock")).ok();
    let key = files::hash((lock, env::var_os("CARGO_HOME")));

    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    let this_hour = (since_epoch.unwrap_or_default().as_secs() / 3600).to_string();
    let last_try = cache.read(KIND, key).unwrap_or_default();
    if last_try == DONE.as_bytes() || last_try == this_hour.as_bytes() {
        return;
    }
    if io::stderr().is_terminal() {
        term::notice(
            "\nDownloading what the other commands need to work offline. This happens once.",
        );
    }
    let mut fetch = cargo();
    fetch.current_dir(&workspace.root);
    fetch.args(["fetch", "--target=host-tuple"]);
    fetch.args(["--config=net.retry=0", "--config=http.timeout=10"]);
    let status = fetch.stdout(Stdio::null()).stderr(Stdio::null()).status();
    let is_done = status.is_ok_and(|status| status.success());
    cache.write(
        KIND,
        key,
        if is_done { DONE } else { &this_hour }.as_bytes(),
    );
}

#[cfg(test)]
mod tests;
