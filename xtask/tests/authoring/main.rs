//! An instructor's own course: the recipes of `docs/authoring.md`, and a release week by week.

mod recipes;
mod types;
mod weeks;

use std::path::Path;
use std::process::Command;

use testkit::{Checkout, Finished};

fn command(checkout: &Checkout, words: &str) -> Command {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_xtask"));
    command.args(words.split_whitespace());
    command
}

#[track_caller]
fn xtask(checkout: &Checkout, words: &str) -> Finished {
    Finished::of(&mut command(checkout, words))
}

#[track_caller]
fn git(dir: &Path, words: &str) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
    let finished = Finished::of(git.args(words.split_whitespace()).current_dir(dir));
    assert_eq!(finished.status, 0, "{finished:#?}");
}

/// Starts a history that it shares with no other folder.
fn commit_all(dir: &Path) {
    for words in [
        "init --initial-branch main",
        "add --all",
        "commit --message all",
    ] {
        git(dir, words);
    }
}
