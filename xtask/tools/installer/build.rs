//! Packs the course into `course.tar`, which the program carries inside itself.
//!
//! A git checkout has the course around this crate. A package cannot, since cargo leaves
//! out all that is above a crate, so `queens-course package` puts the archive in it.

use std::fs::{self, File};
use std::io::{Error, Result};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const HOME: &str = "xtask/tools/installer";

/// All of the root that is the course. An instructor's own files there stay out.
const COURSE: &[&str] = &[
    ".cargo",
    ".ci",
    ".devcontainer",
    ".gitattributes",
    ".github",
    ".gitignore",
    ".vscode",
    "rust-analyzer.toml",
    "COURSE.md",
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE",
    "README.md",
    "docs",
    "exercises",
    "solutions",
    "tests",
    "xtask",
];

fn main() -> Result<()> {
    let variable = |name| PathBuf::from(std::env::var_os(name).expect("set by cargo"));
    let (here, archive) = (
        variable("CARGO_MANIFEST_DIR"),
        variable("OUT_DIR").join("course.tar"),
    );
    if here.join("course.tar").is_file() {
        println!("cargo::rerun-if-changed=course.tar");
        fs::copy("course.tar", archive)?;
        return Ok(());
    }
    if !here.ends_with(HOME) {
        return Err(Error::other(
            "this package holds no course. Build one with `cargo run -p queens-course \
             -- package DIR`",
        ));
    }
    let root = here.join("../../..");
    let mut archive = tar::Builder::new(File::create(archive)?);
    archive.mode(tar::HeaderMode::Deterministic);
    for name in COURSE.iter().filter(|name| root.join(name).exists()) {
        println!("cargo::rerun-if-changed={}", root.join(name).display());
        pack(&root, name, &mut archive)?;
    }
    archive.finish()
}

fn pack(root: &Path, name: &str, archive: &mut tar::Builder<File>) -> Result<()> {
    let walk = WalkDir::new(root.join(name))
        .follow_links(true)
        .sort_by_file_name();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "target" && entry.file_name() != "node_modules")
    {
        let entry = entry?;
        if entry.file_type().is_dir() {
            continue;
        }
        let path = entry.path().strip_prefix(root).map_err(Error::other)?;
        // Someone may have been working on the exercises in this checkout.
        let stub = path
            .strip_prefix("exercises")
            .map(|name| root.join("xtask/course/stubs").join(name));
        match stub {
            Ok(stub) if stub.is_file() => archive.append_path_with_name(stub, path)?,
            _ => archive.append_path_with_name(entry.path(), path)?,
        }
    }
    Ok(())
}
