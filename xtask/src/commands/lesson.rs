//! `cargo xtask lesson`.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use colored::Colorize;
use course::Course;
use course::lessons::{self, Line, Passage};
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

With no exercise, it prints the first one that has not passed.

A WORD, such as `recursion`, `borrow` or `stack-overflow`, prints the passages
that explain it. `glossary` prints all the words.

In a terminal, it shows one page at a time. Press Enter for the next page.";

/// With the prompt, a page fits a terminal of 24 rows.
const PAGE_ROWS: usize = 22;
const ERASE_LINE_ABOVE: &str = "\x1b[A\x1b[2K";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let name = arguments.at_most_one("exercise")?;
    let grader = Grader::new(Course::find()?)?;
    let course = grader.course();
    if let Some(word) = &name
        && let Err(no_such_exercise) = course.exercise(word)
    {
        let page = course.lessons()?;
        if let Some(section) = lessons::topic(&page, word) {
            return show(&drawn(section));
        }
        let passages = lessons::passages(&page, word);
        if !passages.is_empty() {
            return show(&drawn_passages(course, &passages));
        }
        if word.starts_with(char::is_alphabetic) {
            bail!("{no_such_exercise}\nTo look up a word, run `cargo xtask lesson glossary`.");
        }
    }
    let exercise = grader.named_or_current(name.as_deref())?;
    let next = Label::Next.painted(&format!("Open exercises/{}", exercise.file_name()));
    show(&format!("{}\n\n{next}", drawn(&course.lesson(exercise)?)))
}

/// Prints `text`: all at once into a pipe, and page by page for a person.
fn show(text: &str) -> Result<Exit> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return term::finish(text);
    }
    let lines: Vec<&str> = text.lines().collect();
    let mut rest = &lines[..];
    while rest.len() > PAGE_ROWS {
        let (page, later) = rest.split_at(page_length(rest));
        let prompt = "Press Enter to read on, or q and Enter to stop. ".dimmed();
        term::say(&page.join("\n"))?;
        term::say_bytes(prompt.to_string().as_bytes())?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        if answer.is_empty() || answer.trim().eq_ignore_ascii_case("q") {
            return Ok(Exit::Success);
        }
        if colored::control::SHOULD_COLORIZE.should_colorize() {
            term::say_bytes(ERASE_LINE_ABOVE.as_bytes())?;
        }
        rest = later;
    }
    term::finish(&rest.join("\n"))
}

/// A page ends after a paragraph, unless that would leave half of the page empty.
fn page_length(lines: &[&str]) -> usize {
    match lines[..PAGE_ROWS].iter().rposition(|line| line.is_empty()) {
        Some(blank) if blank >= PAGE_ROWS / 2 => blank + 1,
        _ => PAGE_ROWS,
    }
}

/// Each passage under the name of its section, and then how to read a whole lesson.
fn drawn_passages(course: &Course, passages: &[Passage]) -> String {
    let mut parts = Vec::new();
    let mut last_lesson = None;
    for Passage { section, text } in passages {
        let heading = format!("From {}", section.title).bold();
        parts.push(format!("{heading}\n\n{}", drawn(text)));
        let mut exercises = course.exercises.iter();
        if let Some(exercise) = exercises.find(|exercise| section.is_lesson_of(&exercise.id)) {
            last_lesson = Some(exercise.number());
        }
    }
    if let Some(number) = last_lesson {
        let next = format!("For the whole lesson, run `cargo xtask lesson {number}`.");
        parts.push(Label::Next.painted(&next));
    }
    parts.join("\n\n")
}

fn drawn(section: &str) -> String {
    let mut lines = Vec::new();
    for (_, line) in lessons::lines(section) {
        match line {
            Line::Heading(_, title) => lines.push(title.bold().to_string()),
            Line::Fence => {}
            Line::Code(code) => lines.push(format!("  {code}").trim_end().to_string()),
            Line::Prose(text) if text.starts_with("<!--") && text.ends_with("-->") => {}
            Line::Prose(text) => lines.push(with_bold_words(text)),
        }
    }
    lines.join("\n").trim_end().to_string()
}

/// A term that goes on in the next line keeps its `**`.
fn with_bold_words(line: &str) -> String {
    let pieces: Vec<&str> = line.split("**").collect();
    if pieces.len().is_multiple_of(2) {
        return line.to_string();
    }
    let mut text = String::new();
    for pair in pieces.chunks(2) {
        text += pair[0];
        text.extend(pair.get(1).map(|word| word.bold().to_string()));
    }
    text
}
