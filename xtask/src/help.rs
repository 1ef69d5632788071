//! `cargo xtask --help`.

use colored::Colorize;
use course::Course;

use crate::commands::{Action, Audience, ENTRIES, Entry};

pub fn overview() -> String {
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
