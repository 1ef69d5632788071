//! Asks cargo for what is built on first use: tools, labs, and an exercise's crates.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use course::Course;
use serde_json::Value;

use super::toolchain;

/// Builds the program of one of the kit's packages, and gives its path.
pub fn build_tool(
    course: &Course,
    package: &str,
    profile: &str,
    features: &[&str],
) -> Result<PathBuf> {
    let mut cargo = cargo_build(course, package, profile);
    cargo.args(features.iter().map(|name| format!("--features={name}")));
    let artifact = last_artifact(cargo, package)?;
    let program = artifact["executable"].as_str();
    program.map(PathBuf::from).context("cargo built no program")
}

/// Builds a crate that an exercise may use, and gives the path of its library.
pub(super) fn build_crate(course: &Course, package: &str) -> Result<PathBuf> {
    let mut cargo = cargo_build(course, package, "exercise");
    // This outranks every other source of flags.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
    let artifact = last_artifact(cargo, package)?;
    let files = artifact["filenames"].as_array().into_iter().flatten();
    // The metadata file is the one that lies with the crate's own dependencies.
    let metadata = files
        .filter_map(Value::as_str)
        .find(|file| file.ends_with(".rmeta"));
    Ok(PathBuf::from(metadata.context("cargo built no library")?).with_extension("rlib"))
}

/// The folder of the kit's `Cargo.toml`: the course's own, unless `QUEENS_WORKSPACE` says
/// otherwise. The kit's tests grade copies of the course that hold no crates to build.
pub fn workspace(course: &Course) -> PathBuf {
    env::var_os("QUEENS_WORKSPACE").map_or_else(|| course.root.clone(), PathBuf::from)
}

fn cargo_build(course: &Course, package: &str, profile: &str) -> Command {
    let mut cargo =
        Command::new(env::var_os("CARGO").unwrap_or_else(|| toolchain::tool("cargo").into()));
    // A relative CARGO_TARGET_DIR is relative to where the user is.
    if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(std::path::absolute) {
        cargo.env("CARGO_TARGET_DIR", target);
    }
    cargo.current_dir(workspace(course)).stdin(Stdio::null());
    cargo.args([
        "build",
        "--quiet",
        "--message-format=json-render-diagnostics",
    ]);
    cargo.args(["--package", package, "--profile", profile]);
    cargo
}

/// Runs cargo, saying so if it has real work to do, and gives its last word on what it built.
fn last_artifact(mut cargo: Command, package: &str) -> Result<Value> {
    let mut child = cargo
        .stdout(Stdio::piped())
        .spawn()
        .context("cargo cannot be run")?;
    let messages = BufReader::new(child.stdout.take().context("cargo has no output")?);
    let mut last = Value::Null;
    let mut has_said = false;
    for line in messages.lines() {
        let message: Value = serde_json::from_str(&line?).unwrap_or_default();
        if message["reason"] == "compiler-artifact" {
            if message["fresh"] == false && !has_said {
                eprintln!("Building {package}. This happens once, and may take a minute.");
                has_said = true;
            }
            last = message;
        }
    }
    ensure!(
        child.wait()?.success(),
        "{package} could not be built: see cargo's message above. \
         Its first build needs the network"
    );
    Ok(last)
}
