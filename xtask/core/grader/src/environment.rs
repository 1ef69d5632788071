//! What every step of grading needs: the course, the cache, and the sandbox if there is one.

use std::path::Path;
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, ensure};
use course::Course;
use files::Cache;
use supervisor::{Cancel, Ending, Launcher, ProcessLimits, ProcessOutput};

use crate::libraries::Libraries;
use crate::sandbox::Sandbox;
use crate::toolchain;

#[derive(Clone)]
pub(crate) struct Environment {
    pub(crate) course: Course,
    pub(crate) cache: Arc<Cache>,
    pub(crate) sandbox: Option<Sandbox>,
    pub(crate) cancel: Cancel,
    libraries_key: Arc<OnceLock<u64>>,
}

impl Environment {
    pub(crate) fn new(course: Course) -> Result<Environment> {
        supervisor::ensure_enough_processes()?;
        Ok(Environment {
            course,
            cache: Arc::new(Cache::open()?),
            sandbox: None,
            cancel: Cancel::default(),
            libraries_key: Arc::default(),
        })
    }

    pub(crate) fn libraries_key(&self) -> Result<u64> {
        if let Some(key) = self.libraries_key.get() {
            return Ok(*key);
        }
        let key = Libraries::cache_key(&self.course)?;
        Ok(*self.libraries_key.get_or_init(|| key))
    }

    pub(crate) fn libraries(&self) -> Result<Libraries> {
        Libraries::get(&self.course, &self.cache, self.libraries_key()?)
    }

    /// The time that one test may take.
    pub(crate) fn time_limit(&self) -> Duration {
        self.course.limits.time()
    }

    pub(crate) fn launcher(&self) -> Launcher {
        self.sandbox
            .as_ref()
            .map_or(Launcher::None, Sandbox::launcher)
    }

    /// A compiler for a student's code in `dir`, which links to crates in `readable`.
    pub(crate) fn compiler(&self, name: &str, dir: &Path, readable: &[&Path]) -> Command {
        match &self.sandbox {
            Some(sandbox) => sandbox.compiler(name, dir, readable),
            None => toolchain::compiler(name, dir),
        }
    }

    /// A student's program that was made in `built`, to be run in `dir`.
    pub(crate) fn program(&self, built: &Path, dir: &Path) -> Command {
        match &self.sandbox {
            Some(sandbox) => sandbox.program(built, dir),
            None => toolchain::program(built, dir),
        }
    }

    /// Runs a command from [`Environment::compiler`] or [`Environment::program`].
    pub(crate) fn supervise(
        &self,
        command: Command,
        limits: ProcessLimits,
        progress: impl Fn() -> u64,
    ) -> Result<ProcessOutput> {
        let process = supervisor::run(command, self.launcher(), limits, progress, &self.cancel)?;
        ensure!(process.ending != Ending::Cancelled, "the run was cancelled");
        Ok(process)
    }
}
