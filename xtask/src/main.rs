//! `cargo xtask`: the course's command line.
//!
//! A student compiles this before their first verdict, so it holds only the everyday
//! commands. The others are in programs of their own, built on first use.

mod commands;
mod tools;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};
use colored::Colorize;
use course::Course;
use term::Exit;
use term::text::nearest;

use crate::commands::{Action, Audience, ENTRIES, Entry};

fn main() -> ExitCode {
    term::run(|| run(env::args_os().skip(1).collect()))
}

fn run(mut arguments: Vec<OsString>) -> Result<Exit> {
    let is_help =
        |argument: &OsString| ["help", "--help", "-h"].iter().any(|help| argument == help);
    match &arguments[..] {
        [] => return commands::greet::run(),
        [only] if is_help(only) => return term::finish(&overview()),
        [first, ..] if first == "--version" => return term::finish(grader::KIT_VERSION),
        [help, name, ..] | [name, help] if is_help(help) => {
            arguments = vec![name.clone(), "--help".into()];
        }
        _ => {}
    }
    let name = arguments[0].to_string_lossy();
    let Some(entry) = ENTRIES.iter().find(|entry| entry.name == name) else {
        let shown = name.escape_debug();
        match nearest(&name, ENTRIES.iter().map(|entry| entry.name)) {
            Some(near) => bail!("there is no command `{shown}`. Did you mean `{near}`?"),
            None => bail!("there is no command `{shown}`. `cargo xtask --help` lists them"),
        }
    };
    match &entry.action {
        Action::Own(command) => {
            supervisor::signals::exit_on_termination()?;
            command.execute(arguments.into_iter().skip(1), course::help_for_this_copy)
        }
        Action::Tool(tool) => tool.run(&arguments),
    }
}

/// What `--help` prints.
fn overview() -> String {
    let course = Course::find().ok();
    let is_here = |entry: &&Entry| match (&entry.action, &course) {
        (Action::Tool(tool), Some(course)) => tool.is_in(course),
        _ => true,
    };
    let mut sections = vec!["N-Queens in Rust. Type `cargo xtask`, then one of these:".to_string()];
    for (audience, heading) in [
        (Audience::Students, "For students"),
        (Audience::Labs, "Labs"),
        (Audience::Instructors, "For instructors"),
    ] {
        let entries = ENTRIES
            .iter()
            .filter(|entry| entry.audience == audience)
            .filter(is_here);
        let lines: String = entries.map(line).collect();
        if !lines.is_empty() {
            sections.push(format!("{}{lines}", heading.bold()));
        }
    }
    sections.push(
        "N is an exercise: its number, its name or its file.\n\
         Each command has its own help: cargo xtask check --help"
            .to_string(),
    );
    sections.join("\n\n")
}

fn line(entry: &Entry) -> String {
    let example = format!("{} {}", entry.name, entry.example);
    format!("\n  {example:<28}{}", entry.summary)
}
