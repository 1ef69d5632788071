//! The course as it is written: its lessons, the recipes of `docs/authoring.md`, and a release
//! week by week.

#[path = "../common/mod.rs"]
mod common;
mod lessons;
mod recipes;
mod types;
mod weeks;

use std::path::Path;
use std::process::Command;

use course::lessons::{Line, lines};
use testkit::Finished;

use self::common::{command, xtask};

#[track_caller]
fn git(dir: &Path, words: &str) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
    let words = words.split_whitespace().map(|word| word.trim_matches('"'));
    let finished = Finished::of(git.args(words).current_dir(dir));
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

/// Each code block of some Markdown, with the words after its opening fence.
fn code_blocks(text: &str) -> Vec<(Vec<&str>, String)> {
    let (mut blocks, mut is_open) = (Vec::new(), false);
    for (start, line) in lines(text) {
        match line {
            Line::Fence => {
                is_open = !is_open;
                let words = text[start + 3..].lines().next().unwrap().split(' ');
                blocks.extend(is_open.then(|| (words.collect(), String::new())));
            }
            Line::Code(code) => blocks.last_mut().unwrap().1 += &format!("{code}\n"),
            _ => {}
        }
    }
    blocks
}
