//! Notes which compiler built the grader, and from what, so that no run has to ask.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn main() {
    let version = ask_rustc(&["-vV"]);
    let mut stamp = DefaultHasher::new();
    version.hash(&mut stamp);
    for folder in ["../../core", "../../runtime"] {
        hash_tree(Path::new(folder), &mut stamp);
        println!("cargo::rerun-if-changed={folder}");
    }
    for (name, value) in [
        ("STAMP", stamp.finish().to_string()),
        ("RUSTC_VERSION", version.lines().next().unwrap().into()),
        ("SYSROOT", ask_rustc(&["--print", "sysroot"])),
        ("STD_DIR", ask_rustc(&["--print", "target-libdir"])),
        ("LINKER", env::var("RUSTC_LINKER").unwrap_or_default()),
    ] {
        println!("cargo::rustc-env=GRADER_{name}={}", value.trim());
    }
}

fn ask_rustc(arguments: &[&str]) -> String {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap());
    String::from_utf8(rustc.args(arguments).output().unwrap().stdout).unwrap()
}

fn hash_tree(path: &Path, stamp: &mut DefaultHasher) {
    let Ok(entries) = fs::read_dir(path) else {
        return fs::read(path).unwrap_or_default().hash(stamp);
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        hash_tree(&path, stamp);
    }
}
