//! Commands that are programs of their own, built on first use.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use course::Course;
use grader::build::cargo;
use supervisor::platform;

pub struct Tool {
    /// Its folder under `xtask/`. Its package is `queens-` and the folder's name.
    folder: &'static str,
    profile: &'static str,
    features: &'static [&'static str],
}

impl Tool {
    /// One that is built as quickly as can be.
    pub const fn quick(folder: &'static str) -> Tool {
        Tool {
            folder,
            profile: "xtask",
            features: &[],
        }
    }

    /// One whose own speed is the point.
    pub const fn optimised(folder: &'static str) -> Tool {
        Tool {
            folder,
            profile: "release",
            features: &[],
        }
    }

    pub const fn with(self, features: &'static [&'static str]) -> Tool {
        Tool { features, ..self }
    }

    /// Whether this copy of the course has it. A handout leaves some out.
    pub fn is_in(&self, course: &Course) -> bool {
        cargo::workspace(course)
            .join("xtask")
            .join(self.folder)
            .is_dir()
    }

    /// Hands it the whole command line, the command's own name included.
    pub fn run(&self, words: &[OsString]) -> Result<ExitCode> {
        let course = Course::find()?;
        let command = words[0].display();
        if !self.is_in(&course) {
            course
                .solutions_dir()
                .with_context(|| format!("`{command}` is absent"))?;
        }
        ensure!(
            self.is_in(&course),
            "xtask/{} is missing. Restore it",
            self.folder
        );
        let name = self.folder.rsplit('/').next().unwrap_or(self.folder);
        let package = format!("queens-{name}");
        let program = cargo::build_tool(&course, &package, self.profile, self.features)?;
        let mut tool = Command::new(program);
        tool.args(words);
        platform::hand_over(tool).with_context(|| format!("{package} cannot be run"))
    }
}
