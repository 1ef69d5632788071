//! A student's clone of the kit's last commit.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use course::Course;

use crate::process::{command_in, wall_seconds};

pub struct KitClone {
    pub root: PathBuf,
    saves: Cell<usize>,
}

impl KitClone {
    pub fn new(dir: &Path) -> KitClone {
        let root = dir.join("kit");
        KitClone {
            root,
            saves: Cell::new(0),
        }
    }

    pub fn clone_afresh(&self) -> Result<()> {
        let _ = fs::remove_dir_all(&self.root);
        let mut git = Command::new("git");
        wall_seconds(
            git.arg("clone").arg(Course::find()?.root).arg(&self.root),
            0,
        )?;
        Ok(())
    }

    pub fn cargo(&self, words: &str) -> Command {
        command_in(&self.root, "cargo", words)
    }

    /// Saves an exercise's solution, or that with a slip in it.
    pub fn save(&self, id: &str, is_right: bool) -> Result<()> {
        match id {
            _ if is_right => self.save_edited(id, "", ""),
            "15_rules" => self.save_edited(id, "mk_true", "mk_false"),
            _ => self.save_edited(id, ">= 2", "== 2"),
        }
    }

    /// Saves an edited solution, with a text that no cache has seen.
    pub fn save_edited(&self, id: &str, old: &str, new: &str) -> Result<()> {
        let solution = fs::read_to_string(self.root.join(format!("solutions/{id}.rs")))?;
        ensure!(solution.contains(old), "{id} has no `{old}` to change");
        let mut text = solution.replace(old, new);
        text += &format!("// {}\n", self.saves.replace(self.saves.get() + 1));
        Ok(fs::write(
            self.root.join(format!("exercises/{id}.rs")),
            text,
        )?)
    }

    pub fn solve_all(&self) -> Result<()> {
        let course = Course::load(&self.root)?;
        for name in course.exercises.iter().map(|exercise| exercise.file_name()) {
            fs::copy(
                course.solutions_dir()?.join(&name),
                course.exercises_dir().join(&name),
            )?;
        }
        Ok(())
    }

    /// Leaves the later parts out of what `cargo test` compiles and runs.
    pub fn test_only_the_assigned(&self) -> Result<()> {
        let mut course = Course::load(&self.root)?;
        course.exercises = course.assigned()?.into_iter().cloned().collect();
        Ok(fs::write(
            course.solutions_dir()?.join("lib.rs"),
            queens_author::crate_root(&course, true),
        )?)
    }
}
