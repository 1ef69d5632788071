//! `cargo xtask quiz --html`: a sheet of questions for each student, and then the key.

use anyhow::{Context, Result, ensure};
use course::{Course, Exercise, Work, WorkOptions};
use grader::{Grader, parallel};
use maud::{Markup, html};
use quiz::{Question, Quiz};
use term::text::{counted, printable};
use term::{Arguments, Command, Exit};

use crate::grade::pages;
use crate::one_student;

/// Only `quiz` calls this, so that a student need not build what reads downloads and writes pages.
pub const COMMAND: Command = Command {
    name: "quiz-sheets",
    usage: "Usage: queens-class quiz-sheets EXERCISE --html FILE [--seed N] [--exercises DIR]",
    run,
};

/// One student's quiz, without the recordings that it came from.
struct Sheet {
    name: String,
    work: Work,
    questions: Vec<Question>,
    /// Why there are so few questions, if there are.
    reason: Option<String>,
}

fn run(mut arguments: Arguments) -> Result<Exit> {
    let (mut seed, mut path) = (quiz::USUAL_SEED, None);
    let mut whose = WorkOptions::default();
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--seed" => seed = arguments.number(0..=u64::MAX)?,
            "--html" => path = Some(arguments.path()?),
            other => whose.read(other, &mut arguments)?,
        }
    }
    let path = path.context("name the page to write, with --html FILE")?;
    pages::ensure_replaceable(&path)?;
    let course = Course::find()?;
    let exercise = course.exercise(&arguments.exactly_one("exercise")?)?;
    let (grader, works) = read_work(&course, exercise, &whose)?;
    ensure!(
        !works.is_empty(),
        "nobody handed in {}",
        exercise.file_name()
    );
    term::notice(&format!("Making {}.", counted(works.len(), "sheet")));
    let sheets = parallel::try_map(&works, |(name, work)| {
        let Quiz {
            questions, reason, ..
        } = quiz::make(&grader, exercise, work, seed)?;
        Ok(Sheet {
            name: printable(name),
            work: work.clone(),
            questions,
            reason,
        })
    })?;

    let key = html! {
        section.sheet {
            h1 { "Key to the questions on " (exercise.id) }
            p { "Keep this page. The answers show who needs help. They prove nothing \
                 about cheating." }
            @for sheet in &sheets {
                h2 { (sheet.name) }
                ol { @for question in &sheet.questions { li { (printable(&question.answer)) } } }
            }
        }
    };
    let drawn = sheets.iter().map(|sheet| draw(exercise, sheet));
    pages::write_file(&path, "cargo xtask quiz", drawn.chain([key]))?;
    Ok(Exit::Success)
}

/// Each student's name and work, and a grader that may run that work.
fn read_work(
    course: &Course,
    exercise: &Exercise,
    whose: &WorkOptions,
) -> Result<(Grader, Vec<(String, Work)>)> {
    if let Some(path) = whose.download()
        && let Some(class) = one_student::read_class(course, path)?
    {
        let works = class
            .into_iter()
            .filter(|(_, submission)| submission.files.contains_key(&exercise.file_name()))
            .map(|(name, submission)| (name, submission.work(exercise)));
        let grader = Grader::new(course.clone())?.sandboxed_if_possible();
        return Ok((grader, works.collect()));
    }
    let dir = whose.dir(course)?;
    let name = whose.student().unwrap_or("One student").to_string();
    let grader = Grader::for_work_in(course.clone(), &dir)?;
    Ok((grader, vec![(name, course.work(&dir, exercise))]))
}

/// The functions that the questions are about, once each, and then the questions.
fn draw(exercise: &Exercise, sheet: &Sheet) -> Markup {
    let Sheet {
        name,
        work,
        questions,
        reason,
    } = sheet;
    let extents: Vec<_> = questions
        .iter()
        .map(|question| (&question.file, question.lines(work)))
        .collect();
    let is_asked_about = |file: &str, number: usize| {
        let mut extents = extents.iter();
        extents.any(|(own, lines)| *own == file && lines.contains(&number))
    };
    html! {
        section.sheet {
            h1 { (name) ": questions on " (exercise.id) }
            @if let Some(reason) = reason { p { (printable(reason)) } }
            @for file in work.file_names(exercise) {
                @let numbered = (1..).zip(work.text_of(&file).lines());
                @let lines: Vec<_> =
                    numbered.filter(|(number, _)| is_asked_about(&file, *number)).collect();
                @if !lines.is_empty() {
                    h2 { (file) }
                    pre {
                        @for (number, line) in lines {
                            (format!("{number:>3} | {}\n", printable(line)))
                        }
                    }
                }
            }
            @if exercise.is_about_boards() { p { (quiz::NOTATION) } }
            ol { @for question in questions { li.question { (printable(&question.asks)) } } }
        }
    }
}
