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
       cargo xtask lesson WORD

With no exercise, it takes the first one that has not passed. A word from another
heading, such as `glossary`, prints that section.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let name = arguments.at_most_one("exercise")?;
    let grader = Grader::new(Course::find()?)?;
    let course = grader.course();
    if let Some(name) = &name
        && course.exercise(name).is_err()
        && let Some(section) = lessons::topic(&course.lessons()?, name)
    {
        return term::finish(&drawn(section));
    }
    let exercise = grader.named_or_current(name.as_deref())?;
    let next = Label::Next.painted(&format!("open exercises/{}", exercise.file_name()));
    term::finish(&format!("{}\n\n{next}", drawn(&course.lesson(exercise)?)))
}

fn drawn(section: &str) -> String {
    let mut lines = Vec::new();
    for (_, line) in lessons::lines(section) {
        match line {
            Line::Heading(_, title) => lines.push(title.bold().to_string()),
            Line::Fence => {}
            Line::Code(code) => lines.push(format!("  {code}").trim_end().to_string()),
            Line::Prose(text) if text.starts_with("<!--") && text.ends_with("-->") => {}
            Line::Prose(text) => lines.push(text.to_string()),
        }
    }
    lines.join("\n").trim_end().to_string()
}
