//! `handout`, run on a throwaway copy of the course.

mod answers;
mod building;
mod contents;
mod gradescope;
mod updating;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use testkit::{Checkout, Finished};

/// Where the tests put the handout, inside the instructor's copy.
const OUT: &str = "pour les élèves";

fn try_handout(checkout: &Checkout, arguments: &[&str]) -> Finished {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-author"));
    Finished::of(command.arg("handout").args(arguments))
}

/// Writes to [`OUT`], and gives what it said, on one line.
#[track_caller]
fn handout(checkout: &Checkout, arguments: &[&str]) -> String {
    let finished = try_handout(checkout, &[&[OUT], arguments].concat());
    assert_eq!(finished.status, 0, "{finished:#?}");
    finished.on_one_line().trim().to_string()
}

/// The path of one of the handout's files.
fn out(name: &str) -> String {
    format!("{OUT}/{name}")
}

/// The text of every file under `dir`, by its path from there.
fn tree(dir: &Path) -> BTreeMap<String, String> {
    let read = |name: String| {
        let text = String::from_utf8_lossy(&fs::read(dir.join(&name)).unwrap()).into_owned();
        (name, text)
    };
    testkit::files_under(dir).into_iter().map(read).collect()
}
