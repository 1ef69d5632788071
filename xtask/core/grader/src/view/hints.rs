//! The hints that a student has asked for.

use colored::Colorize;
use course::Exercise;
use term::text::{indented, wrapped};

use super::message::painted;
use crate::mistakes;
use crate::report::{ExerciseReport, Status};

const STEPS: [&str; 3] = ["a first step", "the idea", "an outline"];

/// What `report` found in the student's own code, then each hint under its heading.
pub fn hints(exercise: &Exercise, report: Option<&ExerciseReport>, hints: &[String]) -> String {
    let mut sections: Vec<String> = report
        .and_then(|report| own_trouble(exercise, report))
        .into_iter()
        .collect();
    for (index, (step, hint)) in STEPS.iter().zip(hints).enumerate() {
        let heading = format!(
            "Hint {} of {} for {}: {step}",
            index + 1,
            STEPS.len(),
            report.map_or(&*exercise.id, |report| report
                .function_to_work_on(exercise)
                .name())
        );
        sections.push(section(&heading, &wrapped(hint)));
    }
    sections.join("\n\n")
}

fn own_trouble(exercise: &Exercise, report: &ExerciseReport) -> Option<String> {
    if report.status == Status::Error {
        let heading = format!(
            "{} must compile first. This uses none of your three hints",
            exercise.id
        );
        let shown = report.error_messages().first()?;
        let mut message = shown.clone();
        if message.helps.is_empty() {
            message = message.help(
                "`-->` names the line of the error, and `^` marks the place in that line. \
                 If the compiler prints `help:`, read that too.",
            );
        }
        message.quotes.truncate(1);
        return Some(section(&heading, &painted(&message)));
    }
    let test = report.main_failures().next()?;
    let mut message = test.message.clone()?;
    if let (Some(mistake), Some(_)) = (&test.mistake, test.finding) {
        message.notes.push(mistakes::as_note(&mistake.says));
    }
    Some(section(
        &format!("About your {}", test.function),
        &painted(&message),
    ))
}

fn section(heading: &str, body: &str) -> String {
    format!("{}\n{}", heading.bold(), indented(body, 2))
}
