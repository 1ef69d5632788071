//! `--dot FILE`.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use queens_play::Diagram;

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
        files::may_overwrite(path, Diagram::DOT_HEADER),
        "{path:?} exists, and is not a diagram from this command\n\
         Choose another name, or delete the file first."
    );
    fs::write(path, diagram.to_dot()).map_err(|error| {
        anyhow!("cannot write {path:?}: {error}\nName a file in a folder that you can write to.")
    })
}
