//! The `#[test]` functions that a student wrote. They change no verdict.

use std::time::Duration;

use anyhow::Result;
use protocol::VARIATION;
use supervisor::{Ending, ProcessLimits};

use super::process::cannot_start;
use super::program::Program;
use crate::build::with_real_paths;

const KEPT_OUTPUT: usize = 64 << 10;

/// One run of a student's own tests.
pub struct UnitTestRun {
    /// How its process ended.
    pub ending: Ending,
    /// What Rust's test runner printed.
    pub output: String,
}

impl UnitTestRun {
    /// Whether every test came to an end.
    pub fn is_complete(&self) -> bool {
        matches!(self.ending, Ending::Exited(_)) && self.output.contains("test result: ")
    }

    /// The names of the tests that passed.
    pub fn passed(&self) -> Vec<&str> {
        self.listed_under("\nsuccesses:\n")
    }

    /// The names of the tests that failed.
    pub fn failed(&self) -> Vec<&str> {
        self.listed_under("\nfailures:\n")
    }

    /// The runner ends with these two lists, after all that any test has printed.
    fn listed_under(&self, heading: &str) -> Vec<&str> {
        let Some((_, list)) = self.output.rsplit_once(heading) else {
            return Vec::new();
        };
        list.lines()
            .map_while(|line| line.strip_prefix("    "))
            .map(without_module)
            .collect()
    }

    /// The name of the last test that was started.
    pub fn last_started(&self) -> Option<&str> {
        let mut lines = self.output.lines().rev();
        let (path, _) = lines.find_map(|line| line.strip_prefix("test ")?.split_once(" ..."))?;
        Some(without_module(path))
    }

    /// The lines that this test printed, its panic included.
    pub fn printed_by(&self, name: &str) -> Vec<&str> {
        let mut sections = self.output.split("\n---- ");
        let printed = sections.find_map(|section| {
            let (path, printed) = section.split_once(" stdout ----\n")?;
            (without_module(path) == name).then_some(printed)
        });
        let lines = printed.unwrap_or_default().lines();
        lines
            .take_while(|line| !["successes:", "failures:"].contains(line))
            // The tests run with next to no environment, so that advice would not work.
            .filter(|line| !line.is_empty() && !line.contains("RUST_BACKTRACE=1"))
            .map(|line| match line.find("panicked at ") {
                Some(start) if line.starts_with("thread '") => &line[start..],
                _ => line,
            })
            .collect()
    }
}

fn without_module(path: &str) -> &str {
    path.split_once("::").map_or(path, |(_module, name)| name)
}

impl Program<'_> {
    /// Runs a program that was built for [unit tests](crate::Profile::UnitTests).
    /// `variation` picks what `harness::variations` answers, if the program calls that.
    pub fn run_unit_tests(&self, variation: Option<usize>, time: Duration) -> Result<UnitTestRun> {
        let dir = self.environment.cache.scratch()?;
        let mut command = self.command(dir.path());
        command.args(["--test-threads=1", "--show-output"]);
        command.envs(variation.map(|index| (VARIATION, index.to_string())));
        let limits = ProcessLimits {
            kept_output: KEPT_OUTPUT,
            ..self.limits(time)
        };
        let process = self
            .environment
            .supervise(command, limits, || 1)
            .map_err(|error| cannot_start(error, dir.path()))?;
        Ok(UnitTestRun {
            ending: process.ending,
            output: with_real_paths(&process.output.head(), self.recipe.work),
        })
    }
}
