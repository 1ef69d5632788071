//! Packs the course into `course.tar`, which the program carries inside itself.
//!
//! A git checkout has the course around this crate. A package cannot, since cargo leaves
//! out all that is above a crate, so `queens-course package` puts the archive in it.

use std::fs::{self, File};
use std::io::{Error, Result};
use std::path::{Path, PathBuf};

const HOME: &str = "xtask/tools/installer";

/// All of the root that is the course. An instructor's own files there stay out.
const COURSE: &[&str] = &[
    ".cargo",
    ".ci",
    ".gitattributes",
    ".gitignore",
    ".rustfmt.toml",
    ".vscode",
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
        return fs::copy("course.tar", archive).map(drop);
    }
    if !here.ends_with(HOME) {
        return Err(Error::other(
            "this package holds no course. Build one with `cargo run -p queens-course -- package DIR`",
        ));
    }
    let root = here.join("../../..");
    let mut archive = tar::Builder::new(File::create(archive)?);
    archive.mode(tar::HeaderMode::Deterministic);
    for name in COURSE.iter().filter(|name| root.join(name).exists()) {
        println!("cargo::rerun-if-changed={}", root.join(name).display());
        pack(&root, Path::new(name), &mut archive)?;
    }
    archive.finish()
}

fn pack(root: &Path, path: &Path, archive: &mut tar::Builder<File>) -> Result<()> {
    let source = root.join(path);
    if source.is_dir() {
        let entries = fs::read_dir(source)?.map(|entry| Ok(entry?.file_name()));
        let mut names = entries.collect::<Result<Vec<_>>>()?;
        names.sort();
        let mut wanted = names.iter().filter(|name| *name != "target");
        return wanted.try_for_each(|name| pack(root, &path.join(name), archive));
    }
    // Someone may have been working on the exercises in this checkout.
    let stub = path.strip_prefix("exercises");
    let stub = stub.map(|name| root.join("xtask/course/stubs").join(name));
    let source = stub.ok().filter(|stub| stub.is_file()).unwrap_or(source);
    archive.append_path_with_name(source, path)
}
