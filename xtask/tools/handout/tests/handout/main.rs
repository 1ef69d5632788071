//! `handout`, run on a throwaway copy of the course.

mod answers;
mod building;
mod contents;
mod gradescope;
mod updating;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use queens_fixture::{Checkout, Finished};

/// Where the tests put the handout, inside the instructor's copy.
const OUT: &str = "pour les élèves";

fn try_handout(checkout: &Checkout, arguments: &[&str]) -> Finished {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-handout"));
    Finished::of(command.arg("handout").args(arguments))
}

/// Writes to [`OUT`], and gives what it said, on one line.
#[track_caller]
fn handout(checkout: &Checkout, arguments: &[&str]) -> String {
    let finished = try_handout(checkout, &[&[OUT], arguments].concat());
    assert_eq!(finished.status, 0, "{finished:#?}");
    one_line(&finished.stdout)
}

#[track_caller]
fn assert_refused(finished: Finished, reason: &str) {
    assert_eq!(finished.status, 2, "{finished:#?}");
    assert!(one_line(&finished.stderr).contains(reason), "{finished:#?}");
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The path of one of the handout's files.
fn out(name: &str) -> String {
    format!("{OUT}/{name}")
}

/// The text of every file under `dir`, by its path from there.
fn tree(dir: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(dir).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().display().to_string();
        if path.is_dir() {
            let inside = tree(&path).into_iter();
            files.extend(inside.map(|(path, text)| (format!("{name}/{path}"), text)));
        } else {
            files.insert(
                name,
                String::from_utf8_lossy(&fs::read(path).unwrap()).into(),
            );
        }
    }
    files
}
