//! Runs other programs, for their output or their time.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use course::Course;
use course::workspace::Tool;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// Builds one of the kit's programs as `cargo xtask` would, and gives its path.
pub fn build(package: &str) -> Result<PathBuf> {
    Course::find()?.workspace().build_tool(Tool::new(package))
}

/// A command as a user would type it in `dir`, without what our own `cargo run` has set.
pub fn command_in(dir: &Path, program: impl AsRef<OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(dir).args(words.split(' '));
    let is_cargos = |name: &str| {
        ["CARGO_PKG", "CARGO_MANIFEST", "CARGO_TARGET"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    for (name, _) in env::vars_os().filter(|(name, _)| is_cargos(&name.to_string_lossy())) {
        command.env_remove(name);
    }
    command.env_remove("LD_LIBRARY_PATH");
    command
}

/// What a command prints. It must succeed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// How long a command takes. It must exit with `status`.
pub fn wall_seconds(command: &mut Command, status: i32) -> Result<f64> {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output();
    let seconds = start.elapsed().as_secs_f64();
    let output = output.with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        output.status.code() == Some(status),
        "{command:?} gave {output:?}"
    );
    Ok(seconds)
}

/// The processor time of every program that `work` runs.
pub fn cpu_seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let so_far = || -> Result<f64> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
    };
    let before = so_far()?;
    work()?;
    Ok(so_far()? - before)
}

/// The compiler itself, not rustup's proxy for it.
pub fn rustc() -> Result<PathBuf> {
    let sysroot = output_of(Command::new("rustc").arg("--print=sysroot"))?;
    Ok(Path::new(sysroot.trim()).join("bin/rustc"))
}
