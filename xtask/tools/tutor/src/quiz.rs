//! `cargo xtask quiz`: a few questions on the student's own code.

use std::io::{self, BufRead};
use std::path::Path;

use anyhow::{Result, ensure};
use colored::Colorize;
use course::{Course, Exercise, Work, WorkOptions};
use quiz::{Question, Quiz};
use term::text::{WIDTH, printable, shortened, wrapped};
use term::{Arguments, Command, Exit, Label};

use crate::{call, trace};

pub const COMMAND: Command = Command {
    name: "quiz",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Asks a few questions on what your own code does as it runs. After a wrong
answer, it shows that moment. It changes no verdict.

Usage: cargo xtask quiz EXERCISE [OPTIONS]

Options:
  --seed N          another number gives other questions
  --format json     print the questions with their answers
  --exercises DIR   ask about a folder or a zip, in a sandbox where there is one
  --student NAME    whose work to take, if that holds a whole class
  --solutions       ask about the files in solutions/
  --html FILE       for instructors: write a sheet for each student, and the key";

/// What is left of a screen for the code, above a question.
const MAX_LINES: usize = 16;

fn run(mut arguments: Arguments) -> Result<Exit> {
    let (mut seed, mut is_json, mut html) = (quiz::USUAL_SEED, false, None);
    let mut whose = WorkOptions::default();
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--seed" => seed = arguments.number(0..=u64::MAX)?,
            "--format" => is_json = arguments.choice(&[("text", false), ("json", true)])?,
            "--html" => html = Some(arguments.path()?),
            other => whose.read(other, &mut arguments)?,
        }
    }
    let name = arguments.exactly_one("exercise")?;
    if let Some(path) = html {
        return write_sheets(&name, &whose, seed, &path);
    }
    let (grader, dir) = &crate::start_grader_for(&whose)?;
    let exercise = grader.course().exercise(&name)?;
    let work = grader.course().work(dir, exercise);
    let quiz = quiz::make(grader, exercise, &work, seed)?;
    if is_json {
        return term::finish(&serde_json::to_string_pretty(&quiz)?);
    }
    if let Some(reason) = &quiz.reason {
        term::say(&Label::Note.painted(reason))?;
    }
    let next = if quiz.questions.is_empty() {
        format!(
            "To see what your code does, run `cargo xtask check {}`.",
            exercise.number()
        )
    } else {
        ask(&quiz, exercise, &work)?;
        format!(
            "For other questions, add `--seed {}`.",
            seed.wrapping_add(1)
        )
    };
    term::finish(&Label::Next.painted(&next))
}

/// The instructors' program reads downloads and writes pages, so it makes the sheets.
fn write_sheets(exercise: &str, whose: &WorkOptions, seed: u64, path: &Path) -> Result<Exit> {
    let mut command = Course::find()?.workspace().class_command("quiz-sheets")?;
    command.args(whose.words()).arg(format!("--seed={seed}"));
    let status = command
        .arg("--html")
        .arg(path)
        .args(["--", exercise])
        .status()?;
    ensure!(status.success(), "no sheets were written");
    Ok(Exit::Success)
}

fn ask(quiz: &Quiz, exercise: &Exercise, work: &Work) -> Result<()> {
    let mut answers = io::stdin().lock().split(b'\n');
    let mut right = 0;
    for (index, question) in quiz.questions.iter().enumerate() {
        let heading = format!("Question {} of {}", index + 1, quiz.questions.len()).bold();
        term::say(&format!(
            "\n{heading}\n{}\n\n{}",
            code(question, work),
            wrapped(&question.asks)
        ))?;
        if exercise.is_about_boards() && question.asks.contains('/') {
            term::say(quiz::NOTATION)?;
        }
        term::say("Type your answer, and press Enter.")?;
        let Some(typed) = answers.next() else {
            return Ok(());
        };
        if question.accepts(&files::decode(&typed?)) {
            right += 1;
            term::say(&"✓ That is right.".green().to_string())?;
            continue;
        }
        let run = &quiz.runs[question.run];
        let call = call::FunctionCall {
            function: run.function,
            arguments: run.arguments.clone(),
        };
        let trace = trace::build(exercise, work, &call, Some(&run.recording));
        let step = trace.shown_at[question.step];
        term::say(&trace::page(&trace, step))?;
        term::say(
            &format!(
                "✗ The answer is {}. Above is that moment, step {step} of the trace.",
                question.answer
            )
            .red()
            .to_string(),
        )?;
        if index + 1 < quiz.questions.len() {
            term::say("Press Enter for the next question.")?;
            answers.next();
        }
    }
    term::say(&format!(
        "\nYou got {right} of {} right.",
        quiz.questions.len()
    ))
}

/// The lines of the question's function that have code, or those nearest to its own.
fn code(question: &Question, work: &Work) -> String {
    let wanted = question.lines(work);
    let numbered = (1..).zip(work.text_of(&question.file).lines());
    let has_code = |line: &str| !line.trim().is_empty() && !line.trim().starts_with("//");
    let mut lines: Vec<(usize, &str)> = numbered
        .filter(|(number, line)| wanted.contains(number) && has_code(line))
        .collect();
    lines.sort_by_key(|(number, _)| number.abs_diff(question.line));
    lines.truncate(MAX_LINES);
    lines.sort();
    let shown = lines
        .iter()
        .map(|(number, line)| shortened(&format!("{number:>3} | {}", printable(line)), WIDTH));
    let place = format!("    --> {}", printable(&work.shown(&question.file)));
    [place]
        .into_iter()
        .chain(shown)
        .collect::<Vec<_>>()
        .join("\n")
}
