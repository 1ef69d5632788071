//! The peer: rustlings 6, installed from the registry into a temporary folder.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::process::{command_in, wall_seconds};

/// It has tests, and is about as long as a threat exercise.
const EXERCISE: &str = "rustlings/exercises/03_if/if1.rs";

pub struct Rustlings {
    dir: PathBuf,
    saves: Cell<usize>,
}

impl Rustlings {
    pub fn new(dir: &Path) -> Rustlings {
        let dir = dir.join("peer");
        Rustlings {
            dir,
            saves: Cell::new(0),
        }
    }

    /// Installs it, writes its course, and runs a first exercise.
    pub fn install_afresh(&self) -> Result<f64> {
        let _ = fs::remove_dir_all(&self.dir);
        fs::create_dir_all(&self.dir)?;
        let install = "install rustlings --version ^6 --root .";
        wall_seconds(&mut command_in(&self.dir, "cargo", install), 0)?;
        wall_seconds(&mut command_in(&self.dir, self.program(), "init"), 0)?;
        fs::copy(self.dir.join(EXERCISE), self.dir.join("stub.rs"))?;
        self.save_to_verdict(true)
    }

    /// By `rustlings run`, which leaves out the delay that its watch mode adds.
    pub fn save_to_verdict(&self, is_right: bool) -> Result<f64> {
        let stub = fs::read_to_string(self.dir.join("stub.rs"))?;
        let sign = if is_right { '>' } else { '<' };
        let save = self.saves.replace(self.saves.get() + 1);
        let body = format!("i32 {{\n    if a {sign} b {{ a }} else {{ b }} // {save}");
        fs::write(self.dir.join(EXERCISE), stub.replacen("i32 {", &body, 1))?;
        let mut run = command_in(&self.dir.join("rustlings"), self.program(), "run if1");
        wall_seconds(&mut run, i32::from(!is_right))
    }

    fn program(&self) -> PathBuf {
        self.dir.join("bin/rustlings")
    }
}
