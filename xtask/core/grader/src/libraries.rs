//! The few small crates that a student's program and the recorder link to.
//!
//! The grader compiles them itself, because cargo goes by time stamps and by the
//! user's `RUSTFLAGS`, and a verdict must depend on neither.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use course::Course;
use files::Cache;
use supervisor::Launcher;
use walkdir::WalkDir;

use crate::toolchain::cache_key;
use crate::{parallel, toolchain};

const KIND: &str = "libraries";

/// One of the crates.
pub(crate) struct Library {
    name: &'static str,
    /// Its folder, from the course's root.
    folder: &'static str,
    /// The same as in its `Cargo.toml`, which a test checks.
    dependencies: &'static [&'static Library],
    is_proc_macro: bool,
}

impl Library {
    const fn new(
        name: &'static str,
        folder: &'static str,
        dependencies: &'static [&'static Library],
    ) -> Library {
        Library {
            name,
            folder,
            dependencies,
            is_proc_macro: false,
        }
    }
}

pub(crate) const QUEENS: Library = Library::new("queens", "exercises/given", &[]);
pub(crate) const ORACLE: Library = Library::new("oracle", "xtask/runtime/oracle", &[&QUEENS]);
const PROTOCOL: Library = Library::new("protocol", "xtask/runtime/protocol", &[&ORACLE, &QUEENS]);
pub(crate) const HARNESS: Library = Library::new(
    "harness",
    "xtask/runtime/harness",
    &[&ORACLE, &PROTOCOL, &QUEENS],
);
pub(crate) const ASSERT_RECORDER: Library = Library::new(
    "assert_recorder",
    "xtask/runtime/assert-recorder",
    &[&ORACLE, &PROTOCOL, &QUEENS],
);
pub(crate) const RSTEST_SHIM: Library = Library {
    is_proc_macro: true,
    ..Library::new("rstest_shim", "xtask/runtime/rstest-shim", &[])
};

/// The order of building. The crates of one stage can be built at once.
const STAGES: [&[Library]; 4] = [
    &[QUEENS, RSTEST_SHIM],
    &[ORACLE],
    &[PROTOCOL],
    &[HARNESS, ASSERT_RECORDER],
];

/// The folder that holds them, compiled.
pub(crate) struct Libraries {
    pub(crate) dir: PathBuf,
}

impl Libraries {
    /// A hash of their sources, and of the compiler's size and time stamp. Cargo rebuilds
    /// the grader for a new compiler, but not every run is started by cargo.
    pub(crate) fn cache_key(course: &Course) -> Result<u64> {
        let mut sources = Vec::new();
        for library in STAGES.into_iter().flatten() {
            for entry in WalkDir::new(source_dir(course, library)).sort_by_file_name() {
                let entry = entry.with_context(|| format!("{} cannot be read", library.folder))?;
                if entry
                    .path()
                    .extension()
                    .is_some_and(|extension| extension == "rs")
                {
                    sources.push(files::read(entry.path())?);
                }
            }
        }
        let compiler = fs::metadata(toolchain::tool("rustc")).ok();
        let compiler = compiler.map(|file| (file.len(), file.modified().ok()));
        Ok(cache_key((sources, compiler)))
    }

    /// Takes them from the cache, or builds them into it.
    pub(crate) fn get(course: &Course, cache: &Cache, key: u64) -> Result<Libraries> {
        let dir = cache.folder(KIND, key, |dir| {
            for stage in STAGES {
                parallel::try_map(stage, |library| build(course, library, dir))?;
            }
            Ok(())
        })?;
        Ok(Libraries { dir })
    }

    /// Lets the code that is compiled use `library` by `name`.
    pub(crate) fn link(&self, rustc: &mut Command, name: &str, library: &Library) {
        let file = if library.is_proc_macro {
            format!("{DLL_PREFIX}{}{DLL_SUFFIX}", library.name)
        } else {
            format!("lib{}.rlib", library.name)
        };
        toolchain::add_extern(rustc, name, &self.dir.join(file));
        toolchain::add_dependency_dir(rustc, &self.dir);
    }
}

fn source_dir(course: &Course, library: &Library) -> PathBuf {
    course.root.join(library.folder).join("src")
}

fn build(course: &Course, library: &Library, dir: &Path) -> Result<()> {
    let mut rustc = toolchain::compiler("rustc", &source_dir(course, library));
    rustc.args(["lib.rs", "--cap-lints=allow", "-Ccodegen-units=1"]);
    rustc
        .args(["--crate-name", library.name, "--out-dir"])
        .arg(dir);
    if library.is_proc_macro {
        // Never stripped: macOS 27 may refuse to load one that is.
        rustc.arg("--crate-type=proc-macro");
    } else {
        rustc.args(["--crate-type=rlib", "-Copt-level=2"]);
    }
    let built = Libraries {
        dir: dir.to_path_buf(),
    };
    for dependency in library.dependencies {
        built.link(&mut rustc, dependency.name, dependency);
    }
    toolchain::run_trusted(rustc, Launcher::None).with_context(|| {
        format!(
            "{}/src could not be built. Check that this machine has disk space, memory \
             and a linker",
            library.folder
        )
    })?;
    Ok(())
}

#[cfg(test)]
mod tests;
