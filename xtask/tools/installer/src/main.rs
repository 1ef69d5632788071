//! `queens-course`: the whole course in one program, for `cargo install`.

use std::io::{self, Write};
use std::path::Path;
use std::process::{self, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use lexopt::Arg::{Long, Short, Value};

const COURSE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/course.tar"));
const PACKAGE: &str = concat!(env!("CARGO_PKG_NAME"), "-", env!("CARGO_PKG_VERSION"));

const USAGE: &str = "\
The N-Queens course in Rust.

Usage:
  queens-course init DIR      writes the whole course, solutions included
  queens-course package DIR   writes this program as a .crate file, which
                              installs without git
  queens-course --version";

fn main() -> ExitCode {
    // The work is done by now, so a reader that has gone away does not matter.
    let (_, status) = match run() {
        Ok(message) => (writeln!(io::stdout(), "{message}"), 0),
        Err(error) => (writeln!(io::stderr(), "error: {error:#}"), 2),
    };
    ExitCode::from(status)
}

fn run() -> Result<String> {
    let mut parser = lexopt::Parser::from_env();
    let mut positionals = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("help") | Short('h') => return Ok(USAGE.to_string()),
            Long("version") | Short('V') => {
                return Ok(format!("queens-course {}", env!("CARGO_PKG_VERSION")));
            }
            Value(value) => positionals.push(value),
            other => bail!("{}. See `queens-course --help`", other.unexpected()),
        }
    }
    match &positionals[..] {
        [command, dir] if command == "init" => init(Path::new(dir)),
        [command, dir] if command == "package" => package(Path::new(dir)),
        [command, ..] if command == "help" => Ok(USAGE.to_string()),
        _ => bail!("give a command and a folder\n\n{USAGE}"),
    }
}

fn init(dir: &Path) -> Result<String> {
    let shown = dir.display();
    ensure!(!dir.is_file(), "{shown} is a file. Name a new folder");
    let mut entries = fs::read_dir(dir).into_iter().flatten().flatten();
    ensure!(
        entries.all(|entry| entry.file_name() == ".git" || entry.file_name() == ".DS_Store"),
        "{shown} is not empty. Name a new folder"
    );
    unpack(dir)?;
    Ok(format!(
        "Wrote the course to {shown}. Go to that folder, and run:\n\n  \
         cargo xtask check           to start on the exercises\n  \
         cargo xtask handout DIR     to write a copy for students, with no solutions"
    ))
}

fn unpack(dir: &Path) -> Result<()> {
    let mut archive = tar::Archive::new(COURSE);
    // Cargo goes by time stamps, and would take old-looking sources for built already.
    archive.set_preserve_mtime(false);
    archive
        .unpack(dir)
        .with_context(|| format!("{} cannot be written", dir.display()))
}

/// Packages this crate in a copy of the course, where the archive can lie beside it.
fn package(dir: &Path) -> Result<String> {
    let copy = tempfile::tempdir().context("no temporary folder can be made")?;
    unpack(copy.path())?;
    let home = copy.path().join("xtask/tools/installer");
    let archive = home.join("course.tar");
    fs::write(&archive, COURSE)
        .with_context(|| format!("{} cannot be written", archive.display()))?;
    let target = copy.path().join("target");
    let mut cargo = process::Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["package", "--quiet", "--no-verify", "--allow-dirty"]);
    cargo.arg("--manifest-path").arg(home.join("Cargo.toml"));
    let status = cargo.arg("--target-dir").arg(&target).status();
    let status = status.context("cargo cannot be run")?;
    ensure!(
        status.success(),
        "cargo could not package it: see its message above"
    );

    let name = format!("{PACKAGE}.crate");
    let file = dir.join(&name);
    fs::create_dir_all(dir)
        .and_then(|()| fs::copy(target.join("package").join(&name), &file))
        .with_context(|| format!("{} cannot be written", file.display()))?;
    Ok(format!(
        "Wrote {}. To install it, on any machine:\n\n  \
         tar -xzf {name}\n  \
         cargo install --locked --path {PACKAGE}",
        file.display()
    ))
}
