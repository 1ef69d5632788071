//! `cargo xtask lesson`.

use anyhow::Result;
use colored::Colorize;
use course::Course;
use course::lessons::{self, Line};
use grader::Grader;
use term::{Arguments, Command, Exit, Label};

pub const COMMAND: Command = Command {
    name: "lesson",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Prints an exercise's lesson from COURSE.md.

Usage: cargo xtask lesson [EXERCISE]

With no exercise, it takes the first one that has not passed.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let name = arguments.at_most_one("exercise")?;
    let grader = Grader::new(Course::find()?)?;
    let exercise = grader.named_or_current(name.as_deref())?;
    let mut lines = Vec::new();
    for (_, line) in lessons::lines(&grader.course().lesson(exercise)?) {
        match line {
            Line::Heading(_, title) => lines.push(title.bold().to_string()),
            Line::Fence => {}
            Line::Code(code) => lines.push(format!("  {code}").trim_end().to_string()),
            Line::Prose(text) => lines.push(text.to_string()),
        }
    }
    let next = Label::Next.painted(&format!("open exercises/{}", exercise.file_name()));
    term::finish(&format!("{}\n\n{next}", lines.join("\n")))
}
