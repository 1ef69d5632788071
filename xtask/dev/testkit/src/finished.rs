//! What a program printed, and how it exited.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

/// A program that has ended.
#[derive(Debug)]
pub struct Finished {
    /// Its exit status.
    pub status: i32,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Finished {
    /// Runs `command` to its end, with no input.
    #[track_caller]
    pub fn of(command: &mut Command) -> Finished {
        Finished::run(command.stdin(Stdio::null()))
    }

    /// Runs `command` to its end, with `input` as its standard input.
    #[track_caller]
    pub fn with_input(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Finished::run(command.stdin(file))
    }

    #[track_caller]
    fn run(command: &mut Command) -> Finished {
        let output = command.output().unwrap();
        Finished {
            status: output.status.code().expect("an exit, not a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Its standard output, which must be one JSON document.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(document) => document,
            Err(error) => panic!("{error}: {self:#?}"),
        }
    }

    /// All that it printed, with one space for each run of white space.
    pub fn on_one_line(&self) -> String {
        squeezed(&format!("{} {}", self.stdout, self.stderr))
    }

    /// Checks its status, and that it printed `words`, however they were wrapped.
    #[track_caller]
    pub fn assert_says(&self, status: i32, words: &str) {
        let (stdout, stderr) = (&self.stdout, &self.stderr);
        assert!(
            self.on_one_line().contains(&squeezed(words)),
            "no {words:?} in:\n{stdout}{stderr}"
        );
        assert_eq!(self.status, status, "{stdout}{stderr}");
    }

    /// Checks that it could not run, and gave `reason` on standard error.
    #[track_caller]
    pub fn assert_refused(&self, reason: &str) {
        assert!(
            self.status == 2 && squeezed(&self.stderr).contains(reason),
            "no {reason:?} in {self:#?}"
        );
    }

    /// Checks that all it printed fits a terminal of 80 columns.
    #[track_caller]
    pub fn assert_fits(&self) {
        let mut lines = self.stdout.lines().chain(self.stderr.lines());
        assert_eq!(lines.find(|line| line.chars().count() > 80), None);
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
