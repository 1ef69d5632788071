//! `cargo xtask`: the course's command line.
//!
//! A student compiles this before their first verdict, so it holds only the everyday
//! commands. The others are programs of their own, built on first use.

mod arguments;
mod commands;
mod help;
mod tools;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, bail};
use course::nearest;
use grader::view;

use crate::arguments::Arguments;
use crate::commands::{Action, COMMANDS};

fn main() -> ExitCode {
    run().unwrap_or_else(|error| view::refuse(&error))
}

fn run() -> Result<ExitCode> {
    let mut words: Vec<_> = env::args_os().skip(1).collect();
    let is_help = |word: &_| ["help", "--help", "-h"].iter().any(|help| word == help);
    if words.len() > 1 && is_help(&words[0]) {
        words = vec![words.swap_remove(1), "--help".into()];
    }
    let name = match words.first() {
        None => return commands::greet::run(),
        Some(word) if is_help(word) => return view::finish(&help::overview()),
        Some(word) if word == "--version" => return view::finish(grader::KIT_VERSION),
        Some(word) => word.to_string_lossy(),
    };
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
        let shown = name.escape_debug();
        match nearest(&name, COMMANDS.iter().map(|command| command.name)) {
            Some(near) => bail!("there is no command `{shown}`. Did you mean `{near}`?"),
            None => bail!("there is no command `{shown}`. `cargo xtask --help` lists them"),
        }
    };
    match command.action {
        Action::Own(_, usage) if words.iter().any(is_help) => view::finish(usage),
        Action::Own(run, _) => run(Arguments::new(command.name, &words[1..])),
        Action::Tool(ref tool) => tool.run(&words),
    }
}
