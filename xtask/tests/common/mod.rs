//! Runs the real `xtask` in a copy of the course.

use std::process::Command;

use testkit::{Checkout, Finished};

pub fn command(checkout: &Checkout, words: &str) -> Command {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_xtask"));
    command.args(words.split_whitespace());
    command
}

#[track_caller]
pub fn xtask(checkout: &Checkout, words: &str) -> Finished {
    Finished::of(&mut command(checkout, words))
}
