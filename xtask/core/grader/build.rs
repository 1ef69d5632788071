//! Records which compiler built the grader, and a hash of the grading code, so that
//! no run has to work them out.

use std::env::consts::EXE_SUFFIX;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;
use std::{env, fs, io};

use walkdir::WalkDir;

/// All the code that a verdict depends on.
const GRADING_CODE: [&str; 2] = ["../../core", "../../runtime"];

fn main() -> io::Result<()> {
    let version = ask_rustc(&["-vV"])?;
    let mut hasher = DefaultHasher::new();
    version.hash(&mut hasher);
    for folder in GRADING_CODE {
        hash_sources(folder, &mut hasher)?;
        println!("cargo::rerun-if-changed={folder}");
    }
    // Cargo itself does not notice that the same compiler has moved.
    let sysroot = ask_rustc(&["--print", "sysroot"])?;
    println!(
        "cargo::rerun-if-changed={}/bin/rustc{EXE_SUFFIX}",
        sysroot.trim()
    );
    for (name, value) in [
        ("CODE_HASH", hasher.finish().to_string()),
        ("RUSTC_VERSION", version.lines().take(1).collect()),
        ("SYSROOT", sysroot),
        ("STD_DIR", ask_rustc(&["--print", "target-libdir"])?),
        ("LINKER", env::var("RUSTC_LINKER").unwrap_or_default()),
    ] {
        println!("cargo::rustc-env=GRADER_{name}={}", value.trim());
    }
    Ok(())
}

fn ask_rustc(arguments: &[&str]) -> io::Result<String> {
    let rustc = env::var_os("RUSTC").expect("set by cargo");
    let output = Command::new(rustc).args(arguments).output()?;
    String::from_utf8(output.stdout).map_err(io::Error::other)
}

/// A folder that has moved is an error, since verdicts would otherwise go stale unnoticed.
fn hash_sources(folder: &str, hasher: &mut DefaultHasher) -> io::Result<()> {
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if entry.file_type().is_file() && (name.ends_with(".rs") || name.ends_with(".toml")) {
            fs::read(entry.path())?.hash(hasher);
        }
    }
    Ok(())
}
