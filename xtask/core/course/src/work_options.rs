//! The options that say whose work a command reads.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use term::Arguments;

use crate::course::Course;
use crate::work::WorkDir;

/// `--exercises DIR` or `--solutions`. With neither, it is the user's own `exercises/`.
#[derive(Default)]
pub struct WorkOptions {
    dir: Option<PathBuf>,
    /// Whose work to take, if `dir` holds a class's.
    student: Option<String>,
    solutions: bool,
}

impl WorkOptions {
    /// Takes `option`, or fails if it is none of these.
    pub fn read(&mut self, option: &str, arguments: &mut Arguments) -> Result<()> {
        match option {
            "--exercises" => self.dir = Some(arguments.path()?),
            "--student" => self.student = Some(arguments.text()?),
            "--solutions" => self.solutions = true,
            _ => return Err(arguments.unknown_option()),
        }
        Ok(())
    }

    /// The name after `--student`.
    pub fn student(&self) -> Option<&str> {
        self.student.as_deref()
    }

    /// The path after `--exercises`, if no one student is chosen from it.
    pub fn download(&self) -> Option<&Path> {
        self.dir.as_deref().filter(|_| self.student.is_none())
    }

    /// The same options, for the command line of another command.
    pub fn words(&self) -> Vec<String> {
        match &self.dir {
            Some(dir) => {
                let mut words = vec!["--exercises".to_string(), dir.display().to_string()];
                if let Some(student) = &self.student {
                    words.extend(["--student".to_string(), student.clone()]);
                }
                words
            }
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
                let is_zip = dir
                    .extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
                if (is_zip && dir.is_file()) || self.student.is_some() {
                    return unpack(course, dir, self.student.as_deref());
                }
                ensure!(
                    dir.is_dir(),
                    "{} is not a folder. Name the one that holds the .rs files",
                    dir.display()
                );
                Ok(WorkDir::foreign(dir))
            }
            None if self.student.is_some() => {
                bail!("--student needs the class's download, as --exercises")
            }
            None if self.solutions => course.solutions_dir(),
            None => Ok(course.exercises_dir()),
        }
    }
}

/// Has the markers' program take the files that `grade` would, and put them in a folder.
fn unpack(course: &Course, path: &Path, student: Option<&str>) -> Result<WorkDir> {
    let mut command = course.workspace().class_command("unpack")?;
    command.args(student.map(|name| format!("--student={name}")));
    let output = command
        .arg("--")
        .arg(path)
        .stderr(Stdio::inherit())
        .output();
    let output = output.context("queens-class cannot be run")?;
    ensure!(
        output.status.success(),
        "no work was taken from {}",
        path.display()
    );
    let folder = String::from_utf8_lossy(&output.stdout);
    Ok(WorkDir::foreign(Path::new(folder.trim_end_matches('\n'))))
}
