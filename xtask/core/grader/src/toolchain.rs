//! Which compiler is used, and with what environment and flags.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use supervisor::{Cancel, Ending, Launcher, ProcessLimits, Role, platform};

const SYSROOT: &str = env!("GRADER_SYSROOT");
const STD_DIR: &str = env!("GRADER_STD_DIR");
const LINKER: &str = env!("GRADER_LINKER");

/// A program of the toolchain that built the grader. Bypassing rustup's proxy saves time,
/// and no `rust-toolchain` file near a submission can pick another.
pub(crate) fn tool(name: &str) -> PathBuf {
    Path::new(SYSROOT)
        .join("bin")
        .join(format!("{name}{EXE_SUFFIX}"))
}

/// The toolchain's own files. Its root may be all of `/usr`, which holds much else.
pub(crate) fn folders() -> [PathBuf; 3] {
    let inside = |name| Path::new(SYSROOT).join(name);
    [inside("bin"), inside("lib"), PathBuf::from(STD_DIR)]
}

/// `rustc` or `clippy-driver`, with `RUST*`, `CARGO*` and `CLIPPY*` removed from its
/// environment. Other variables stay, because a linker needs them on macOS and Windows.
pub(crate) fn compiler(name: &str, dir: &Path) -> Command {
    let mut command = Command::new(tool(name));
    for (variable, _) in env::vars_os() {
        let starts_with = |prefix| variable.to_string_lossy().starts_with(prefix);
        if ["RUST", "CARGO", "CLIPPY"].into_iter().any(starts_with) {
            command.env_remove(variable);
        }
    }
    set_up_compiler(&mut command, dir);
    command
}

/// Adds what every compilation in `dir` has in common.
pub(crate) fn set_up_compiler(rustc: &mut Command, dir: &Path) {
    rustc.current_dir(dir);
    rustc.args(["--edition=2024", "-Cembed-bitcode=no"]);
    if cfg!(target_env = "msvc") {
        // For a PDB file, the linker shares a server with other linkers. Ending our job would
        // kill that under them: https://github.com/rust-lang/rust/issues/33145
        rustc.arg("-Clink-arg=/DEBUG:NONE");
    }
    if !LINKER.is_empty() {
        rustc.arg(format!("-Clinker={LINKER}"));
    }
}

/// Makes the compiler turn `main.rs` into a program, as quickly as it can.
pub(crate) fn build_program(rustc: &mut Command) -> &mut Command {
    rustc
        .args(["main.rs", "-o"])
        .arg(program_path(Path::new("")));
    rustc.args([
        "-Ccodegen-units=1",
        "-Coverflow-checks=on",
        "-Cdebug-assertions=on",
    ]);
    if platform::LIBRARY_PATH.is_some() {
        rustc.arg("-Cprefer-dynamic");
    }
    rustc
}

/// The program that [`build_program`] made in `built`.
pub(crate) fn program_path(built: &Path) -> PathBuf {
    built.join(format!("program{EXE_SUFFIX}"))
}

/// Runs the program that was made in `built`, in `dir`.
pub(crate) fn program(built: &Path, dir: &Path) -> Command {
    let mut command = Command::new(program_path(built));
    set_up_program(&mut command, dir);
    command
}

/// Makes a program run in `dir`, with only the variables that it needs to start.
pub(crate) fn set_up_program(command: &mut Command, dir: &Path) {
    command.current_dir(dir).env_clear();
    command.envs(["TMPDIR", "TMP"].map(|name| (name, dir)));
    command.envs(platform::LIBRARY_PATH.map(|name| (name, STD_DIR)));
    for name in platform::VITAL_VARIABLES {
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
}

/// Lets the code that is compiled use the crate in `file` by `name`.
pub(crate) fn add_extern(rustc: &mut Command, name: &str, file: &Path) {
    let mut flag = OsString::from(format!("--extern={name}="));
    flag.push(file);
    rustc.arg(flag);
}

/// Lets the compiler find the dependencies of a crate in `dir`. Unlike a plain `-L`,
/// this does not let `extern crate` reach them.
pub(crate) fn add_dependency_dir(rustc: &mut Command, dir: &Path) {
    let mut flag = OsString::from("-Ldependency=");
    flag.push(dir);
    rustc.arg(flag);
}

/// What the compiler may use, given this much processor time.
pub(crate) fn compiler_limits(seconds: u64) -> ProcessLimits {
    let time = Duration::from_secs(seconds);
    ProcessLimits {
        role: Role::Compiler,
        time,
        time_without_progress: time,
        // It must fit, with the grader, in the 768 MB that Gradescope gives by default.
        memory: 600 << 20,
        // Its linker reserves a stack for each core.
        reserved_memory: 4 << 30,
        kept_output: 2 << 20,
    }
}

/// Runs a step of building the kit itself, and gives what it printed.
pub(crate) fn run_trusted(command: Command, launcher: Launcher) -> Result<String> {
    let program = PathBuf::from(command.get_program());
    let limits = compiler_limits(120);
    let process = supervisor::run(command, launcher, limits, || 0, &Cancel::default())
        .with_context(|| cannot_be_run(&program))?;
    let output = process.output.head();
    ensure!(
        process.ending != Ending::Killed,
        "something else on this machine ended {}. Free some memory, and try again",
        program.display()
    );
    ensure!(process.ending == Ending::Exited(0), "\n{}", output.trim());
    Ok(output)
}

pub(crate) fn cannot_be_run(program: &Path) -> String {
    format!(
        "{} cannot be run. Check that Rust is fully installed, and that no antivirus blocks it",
        program.display()
    )
}

/// A hash of `inputs`, of the grader's own code and of its compiler's version.
pub(crate) fn cache_key(inputs: impl Hash) -> u64 {
    files::hash((env!("GRADER_CODE_HASH"), inputs))
}
