//! The few small crates that a student's program and the recorder link to.
//!
//! We compile them ourselves, because cargo goes by time stamps and by the
//! user's `RUSTFLAGS`, and a verdict must depend on neither.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::toolchain;
use crate::cache::digest;
use crate::{Grader, parallel};

/// The name of each crate and its dependencies. Those of a stage can be built at once.
const STAGES: &[&[(&str, &[&str])]] = &[
    &[("queens", &[]), (MACRO, &[])],
    &[("oracle", &["queens"])],
    &[("protocol", &["queens", "oracle"])],
    &[
        ("harness", &["queens", "oracle", "protocol"]),
        ("assert_recorder", &["queens", "oracle", "protocol"]),
    ],
];
const MACRO: &str = "rstest_shim";

/// The folder that holds them, compiled.
pub(crate) struct Libraries(pub(crate) PathBuf);

impl Libraries {
    /// Lets the compiler's input call `library` by `name`.
    pub(crate) fn link(&self, rustc: &mut Command, name: &str, library: &str) {
        let file = match library {
            MACRO => format!("{DLL_PREFIX}{library}{DLL_SUFFIX}"),
            _ => format!("lib{library}.rlib"),
        };
        toolchain::link(rustc, name, &self.0.join(file));
    }
}

impl Grader {
    pub(crate) fn libraries(&self) -> Result<Libraries> {
        let build = |folder: &Path| {
            for stage in STAGES {
                let built = parallel::map(stage, |&(name, dependencies)| {
                    self.build_library(name, dependencies, folder)
                });
                built.into_iter().collect::<Result<()>>()?;
            }
            Ok(())
        };
        let folder = self
            .cache
            .folder("libraries", self.libraries_digest()?, build);
        folder.map(Libraries)
    }

    /// Names their sources and the compiler.
    pub(crate) fn libraries_digest(&self) -> Result<u64> {
        if let Some(digest) = self.libraries_digest.get() {
            return Ok(*digest);
        }
        let mut sources = Vec::new();
        for (name, _) in STAGES.iter().copied().flatten() {
            let dir = self.source_dir(name);
            read_tree(&dir, &mut sources)
                .with_context(|| format!("{} cannot be read", self.course.shown(&dir)))?;
        }
        // Cargo rebuilds us for a new compiler. This covers a run that cargo did not start.
        let compiler = fs::metadata(toolchain::tool("rustc")).ok();
        let compiler = compiler.map(|file| (file.len(), file.modified().ok()));
        Ok(*self
            .libraries_digest
            .get_or_init(|| digest((sources, compiler))))
    }

    fn source_dir(&self, name: &str) -> PathBuf {
        self.course.root.join(match name {
            "queens" => "exercises/given/src".to_string(),
            _ => format!("xtask/runtime/{}/src", name.replace('_', "-")),
        })
    }

    fn build_library(&self, name: &str, dependencies: &[&str], folder: &Path) -> Result<()> {
        let mut rustc = toolchain::trusted_rustc(&self.source_dir(name));
        rustc.args(["lib.rs", "--cap-lints=allow", "--crate-name", name]);
        rustc.arg("--out-dir").arg(folder);
        rustc.args(match name {
            MACRO => ["--crate-type=proc-macro", "-Copt-level=0"],
            _ => ["--crate-type=rlib", "-Copt-level=2"],
        });
        rustc.arg("-Ccodegen-units=1");
        let built = Libraries(folder.to_path_buf());
        for dependency in dependencies {
            built.link(&mut rustc, dependency, dependency);
        }
        let dir = self.course.shown(&self.source_dir(name));
        toolchain::run_trusted(rustc).with_context(|| format!("{dir} does not compile"))?;
        Ok(())
    }
}

fn read_tree(dir: &Path, sources: &mut Vec<Vec<u8>>) -> std::io::Result<()> {
    let mut paths: Vec<_> = fs::read_dir(dir)?.flatten().map(|e| e.path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            read_tree(&path, sources)?;
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            sources.push(fs::read(path)?);
        }
    }
    Ok(())
}
