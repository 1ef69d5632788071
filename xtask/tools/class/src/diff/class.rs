//! A whole class's answers, in groups.

use std::path::Path;

use anyhow::Result;
use colored::Colorize;
use course::{Course, Exercise};
use grader::{Grader, parallel, view};
use maud::html;
use term::Exit;
use term::text::{counted, labelled, printable, wrapped};

use super::arguments::{Options, TITLE};
use super::columns;
use crate::compare::{Answer, Group, Groups, RightAnswers};
use crate::grade::{self, pages};
use crate::intake::Submission;

pub fn run(
    course: &Course,
    exercises: &[&Exercise],
    (dir, class): (&Path, &[(String, Submission)]),
    options: &Options,
) -> Result<Exit> {
    let grader = Grader::new(course.clone())?.sandboxed_if_possible();
    let mut pieces = Vec::new();
    for (exercise, known) in exercises.iter().zip(RightAnswers::read(course, exercises)) {
        let submissions = counted(class.len(), "submission");
        term::notice(&format!("Comparing {} in {submissions}.", exercise.id));
        // A private test that does not count makes no answer wrong.
        let with_private = course.settings.private_tests_count;
        let verdicts = parallel::try_map(class, |(_, submission)| {
            grade::verdict(
                &grader,
                exercise,
                submission.work(exercise),
                Some(dir),
                with_private,
            )
        })?;
        let graded: Vec<_> = class.iter().zip(&verdicts).collect();
        let answers = parallel::map(&graded, |((name, submission), verdict)| {
            let work = submission.work(exercise);
            Answer::new(name, exercise, work, &verdict.report, verdict.status())
        });
        let groups = Groups::new(&grader, exercise, &answers, &known)?;
        if options.html.is_none() {
            term::say(&draw(exercise, &groups, options.width()))?;
            continue;
        }
        let view = pages::groups::View {
            id: &exercise.id,
            name: &|name| html! { (printable(name)) },
            has_overrides: false,
        };
        pieces.push(html! { h1 { (exercise.id) } (view.draw(&groups)) });
    }
    if let Some(path) = &options.html {
        pages::write_file(path, TITLE, pieces)?;
    }
    Ok(Exit::Success)
}

/// A line for each group, and then each group's typical answer.
fn draw(exercise: &Exercise, all: &Groups, width: usize) -> String {
    let (shared, odd) = all.shared_and_odd();
    let summary = format!("{}: {}", exercise.id, all.summary());
    let mut lines = vec![wrapped(&summary).bold().to_string(), String::new()];
    for group in shared {
        lines.push(labelled(
            &format!("{:>5}  ", group.size()),
            &printable(&group.heading()),
        ));
    }
    lines.extend((!odd.is_empty()).then(|| "\nUnlike any other:".to_string()));
    for group in odd {
        let text = format!("{}  {}", members(group), group.heading());
        lines.push(labelled("       ", &printable(&text)));
    }
    lines.push(String::new());
    for copies in &all.copies {
        lines.push(labelled("⚑ ", &printable(&copies.flag)));
    }
    if !all.missing.is_empty() {
        lines.push(wrapped(&printable(&format!(
            "No file from {}.",
            all.missing.join(", ")
        ))));
    }
    lines.push(wrapped(&format!(
        "= joins answers that are the same but for names and layout. {}",
        pages::code::LEGEND
    )));

    for group in &all.groups {
        let heading = format!("{}, {}", counted(group.size(), "answer"), group.heading());
        lines.push(format!("\n{}", "═".repeat(width)));
        lines.push(wrapped(&printable(&heading)).bold().to_string());
        lines.push(wrapped(&printable(&members(group))) + "\n");
        lines.extend(group.message().map(|message| view::painted(message) + "\n"));
        let comparisons = group.comparisons.iter();
        lines.extend(comparisons.map(|comparison| columns::draw(comparison, width)));
    }
    lines.join("\n")
}

fn members(group: &Group) -> String {
    let entries = group.entries.iter().map(|entry| entry.names.join(" = "));
    entries.collect::<Vec<_>>().join(", ")
}
