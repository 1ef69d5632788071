//! The one door to the compiler: which one, with what environment and flags.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use supervisor::{Cancel, Ending, Limits, Role, platform};

use crate::Sandbox;

const SYSROOT: &str = env!("GRADER_SYSROOT");
const STD_DIR: &str = env!("GRADER_STD_DIR");
const LINKER: &str = env!("GRADER_LINKER");

/// A program of the toolchain that built us. Going past rustup's proxy saves time,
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

/// Where to compile, and what a sandboxed compiler may read besides.
pub(crate) struct Place<'a> {
    pub(crate) dir: &'a Path,
    pub(crate) sandbox: Option<&'a Sandbox>,
    pub(crate) readable: Vec<&'a Path>,
}

/// `rustc` or `clippy-driver`, deaf to every variable that could change a verdict.
pub(crate) fn compiler(name: &str, place: Place) -> Command {
    let mut command = match place.sandbox {
        Some(sandbox) => {
            let mut command = sandbox.command(Role::Tool, &tool(name), &place.readable, place.dir);
            command.env("PATH", "/usr/local/bin:/usr/bin:/bin");
            command.env("TMPDIR", place.dir);
            command
        }
        None => {
            let mut command = Command::new(tool(name));
            // The rest stays, because a linker needs it on macOS and Windows.
            for (name, _) in env::vars_os() {
                let is_rusts = |prefix| name.to_string_lossy().starts_with(prefix);
                if ["RUST", "CARGO", "CLIPPY"].into_iter().any(is_rusts) {
                    command.env_remove(name);
                }
            }
            command
        }
    };
    command.current_dir(place.dir);
    command.args(["--edition=2024", "-Cembed-bitcode=no"]);
    if !LINKER.is_empty() {
        command.arg(format!("-Clinker={LINKER}"));
    }
    command
}

/// `rustc`, for the kit's own code.
pub(crate) fn trusted_rustc(dir: &Path) -> Command {
    let place = Place {
        dir,
        sandbox: None,
        readable: Vec::new(),
    };
    compiler("rustc", place)
}

/// Makes the compiler turn `main.rs` into a program, as quickly as it can.
pub(crate) fn as_program(rustc: &mut Command) -> &mut Command {
    rustc.args(["main.rs", "-o", &format!("program{EXE_SUFFIX}")]);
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

/// Runs the program that was built in `built`, in `dir`, with next to no environment.
pub(crate) fn program_command(built: &Path, dir: &Path, sandbox: Option<&Sandbox>) -> Command {
    let program = built.join(format!("program{EXE_SUFFIX}"));
    let mut command = match sandbox {
        Some(sandbox) => sandbox.command(Role::Student, &program, &[&program], dir),
        None => Command::new(program),
    };
    command.current_dir(dir).env_clear();
    command.envs(["TMPDIR", "TMP"].map(|name| (name, dir)));
    command.envs(platform::LIBRARY_PATH.map(|name| (name, STD_DIR)));
    for name in platform::VITAL_VARIABLES {
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
    command
}

/// Lets the compiler's input call `library` by `name`.
pub(crate) fn link(rustc: &mut Command, name: &str, library: &Path) {
    let mut extern_crate = OsString::from(format!("--extern={name}="));
    extern_crate.push(library);
    // Not the general search path, so that `extern crate` finds nothing else there.
    let mut dependencies = OsString::from("-Ldependency=");
    dependencies.push(library.parent().unwrap_or(library));
    rustc.args([extern_crate, dependencies]);
}

/// What the compiler may use, given this much processor time.
pub(crate) fn limits(seconds: u64) -> Limits {
    Limits {
        role: Role::Tool,
        time: Duration::from_secs(seconds),
        memory: 800 << 20,
        kept_output: 2 << 20,
    }
}

/// Runs a step of building the kit itself, and gives what it printed.
pub(crate) fn run_trusted(command: Command) -> Result<String> {
    let program = Path::new(command.get_program()).display().to_string();
    let outcome = supervisor::run(command, limits(120), &Cancel::default())
        .with_context(|| format!("{program} cannot be run. Is Rust fully installed?"))?;
    let output = outcome.output.head();
    ensure!(outcome.ending == Ending::Exited(0), "\n{}", output.trim());
    Ok(output)
}
