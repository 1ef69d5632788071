//! The outside crates that an exercise may use. Cargo builds them, and the cache
//! remembers where, so that a save does not have to start cargo.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use anyhow::Result;
use course::Exercise;
use course::workspace::{Library, Workspace};
use files::Cache;
use serde::{Deserialize, Serialize};

use crate::environment::Environment;
use crate::toolchain::{self, cache_key};

const KIND: &str = "crates";

/// A compiled crate.
#[derive(Deserialize, Serialize)]
pub(crate) struct Crate {
    name: String,
    library: Library,
    /// When each of its files was written. Cargo may have replaced or deleted one since.
    written: Vec<Option<SystemTime>>,
}

impl Crate {
    /// Those that `exercise` may use.
    pub(crate) fn all(environment: &Environment, exercise: &Exercise) -> Result<Vec<Crate>> {
        let workspace = environment.course.workspace();
        let get = |package: &String| Crate::get(&workspace, &environment.cache, package);
        exercise.crates.iter().map(get).collect()
    }

    /// Has cargo build it again. Cargo notices a file that is missing, but not one that is damaged.
    pub(crate) fn discard(self) {
        for file in self.library.files.iter().chain(&self.library.dependencies) {
            let _ = fs::remove_file(file);
        }
    }

    fn get(workspace: &Workspace, cache: &Cache, package: &str) -> Result<Crate> {
        let manifests =
            ["Cargo.toml", "Cargo.lock"].map(|name| fs::read(workspace.root.join(name)).ok());
        let key = cache_key((workspace, package, manifests));
        if let Some(bytes) = cache.read(KIND, key)
            && let Ok(known) = serde_json::from_slice::<Crate>(&bytes)
            && known.written == times_written(&known.library)
        {
            return Ok(known);
        }
        let library = workspace.build_library(package)?;
        let built = Crate {
            name: package.replace('-', "_"),
            written: times_written(&library),
            library,
        };
        if built.library.is_locked {
            cache.write(KIND, key, &serde_json::to_vec(&built)?);
        }
        Ok(built)
    }

    /// The folders that the compiler reads it from.
    pub(crate) fn dirs(&self) -> Vec<&Path> {
        let files = self.library.files.iter().chain(&self.library.dependencies);
        let mut dirs: Vec<&Path> = files.filter_map(|file| file.parent()).collect();
        dirs.sort();
        dirs.dedup();
        dirs
    }

    /// Lets the code that is compiled use it.
    pub(crate) fn link(&self, rustc: &mut Command) {
        for file in &self.library.files {
            toolchain::add_extern(rustc, &self.name, file);
        }
        for dir in self.dirs() {
            toolchain::add_dependency_dir(rustc, dir);
        }
    }
}

fn times_written(library: &Library) -> Vec<Option<SystemTime>> {
    let paths = library.files.iter().chain(&library.dependencies);
    paths.map(|file| files::time_written(file)).collect()
}
