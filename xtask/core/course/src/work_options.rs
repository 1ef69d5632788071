//! The options that say whose work a command reads.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use term::Arguments;

use crate::course::Course;
use crate::work::WorkDir;

/// `--exercises DIR` or `--solutions`. With neither, it is the user's own `exercises/`.
#[derive(Default)]
pub struct WorkOptions {
    dir: Option<PathBuf>,
    solutions: bool,
}

impl WorkOptions {
    /// Takes `option`, or fails if it is none of these.
    pub fn read(&mut self, option: &str, arguments: &mut Arguments) -> Result<()> {
        match option {
            "--exercises" => self.dir = Some(arguments.path()?),
            "--solutions" => self.solutions = true,
            _ => return Err(arguments.unknown_option()),
        }
        Ok(())
    }

    /// The same options, for the command line of another command.
    pub fn words(&self) -> Vec<String> {
        match &self.dir {
            Some(dir) => vec!["--exercises".to_string(), dir.display().to_string()],
            None if self.solutions => vec!["--solutions".to_string()],
            None => Vec::new(),
        }
    }

    /// The folder that they name.
    pub fn dir(&self, course: &Course) -> Result<WorkDir> {
        match &self.dir {
            Some(dir) => {
                ensure!(
                    !self.solutions,
                    "--exercises and --solutions name two folders. Give only one"
                );
                ensure!(
                    dir.is_dir(),
                    "{} is not a folder. Name the one that holds the .rs files",
                    dir.display()
                );
                Ok(WorkDir::foreign(dir))
            }
            None if self.solutions => course.solutions_dir(),
            None => Ok(course.exercises_dir()),
        }
    }
}
