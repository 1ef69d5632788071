//! `--dot FILE`.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use queens_diagram::Diagram;

/// The next size has nearly ten thousand nodes.
const MAX_SIZE: usize = 8;

pub fn check_size(size: usize) -> Result<()> {
    ensure!(
        size <= MAX_SIZE,
        "the diagram of a {size}x{size} board is too large to draw\n\
         --dot takes sizes up to {MAX_SIZE}. Sizes 4 to 6 are the easiest to read."
    );
    Ok(())
}

pub fn write(path: &Path, diagram: &Diagram) -> Result<()> {
    ensure!(
        !holds_other_work(path),
        "{path:?} exists, and is not a diagram from this command\n\
         Choose another name, or delete the file first."
    );
    fs::write(path, diagram.to_dot()).map_err(|error| {
        anyhow!("cannot write {path:?}: {error}\nName a file in a folder that you can write to.")
    })
}

/// A slip such as `--dot exercises/01_rows.rs` must not cost a student their work.
fn holds_other_work(path: &Path) -> bool {
    let has_content = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    let starts_as_ours = || {
        let mut start = [0; Diagram::DOT_HEADER.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start == Diagram::DOT_HEADER.as_bytes()
    };
    has_content && !starts_as_ours()
}
