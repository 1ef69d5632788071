//! `cargo xtask --help`.

use colored::Colorize;
use course::Course;

use crate::commands::{Action, Audience, COMMANDS, Command};

pub fn overview() -> String {
    let course = Course::find().ok();
    let is_here = |command: &&Command| match (&command.action, &course) {
        (Action::Tool(tool), Some(course)) => tool.is_in(course),
        _ => true,
    };
    let mut sections = vec!["N-Queens in Rust. Type `cargo xtask`, then one of these:".to_string()];
    for (audience, heading) in [
        (Audience::Students, "For students"),
        (Audience::Labs, "Labs"),
        (Audience::Instructors, "For instructors"),
    ] {
        let commands = COMMANDS
            .iter()
            .filter(|c| c.audience == audience)
            .filter(is_here);
        let lines = String::from_iter(commands.map(line));
        if !lines.is_empty() {
            sections.push(format!("{}{lines}", heading.bold()));
        }
    }
    sections.push(
        "Name an exercise by its number (3), name (diagonals) or file.\n\
         Each command has its own help: cargo xtask check --help"
            .to_string(),
    );
    sections.join("\n\n")
}

fn line(command: &Command) -> String {
    let example = format!("{} {}", command.name, command.example);
    format!("\n  {example:<28}{}", command.summary)
}
