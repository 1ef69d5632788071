//! The course at a glance, and what to do next.

use colored::{ColoredString, Colorize};
use course::{Course, Exercise};
use term::Label;
use term::progress::filled_cells;
use term::text::{WIDTH, printable};

use crate::report::{ExerciseReport, Status, TestStatus};

/// The mark of a status.
pub fn symbol(status: Status) -> ColoredString {
    match status {
        Status::Passed => "✓".green(),
        Status::Failed => "✗".red(),
        Status::Error => "!".red(),
        Status::Todo => "·".yellow(),
    }
}

/// One exercise on one line: its mark, its id, its state and its title.
pub fn line(exercise: &Exercise, report: &ExerciseReport) -> String {
    let passed = report
        .tests
        .iter()
        .filter(|test| test.status == TestStatus::Passed)
        .count();
    let word = report.status.word();
    let state = if report.status == Status::Failed || (report.status == Status::Todo && passed > 0)
    {
        format!("{word} {passed}/{}", report.tests.len())
    } else {
        word.to_string()
    };
    let (symbol, title) = (symbol(report.status), exercise.title.dimmed());
    format!("{symbol} {:<19} {state:<13} {title}", exercise.id)
}

/// Each exercise on a line, under the heading of its part, and then the total.
pub fn overview(course: &Course, graded: &[(&Exercise, &ExerciseReport)]) -> String {
    let mut lines = Vec::new();
    for (index, part) in course.parts.iter().enumerate() {
        let mut own = graded
            .iter()
            .filter(|(exercise, _)| exercise.part == part.name)
            .peekable();
        if own.peek().is_some() {
            lines.push(
                format!("Part {}: {}", index + 1, part.title)
                    .bold()
                    .to_string(),
            );
            lines.extend(own.map(|(exercise, report)| format!("  {}", line(exercise, report))));
        }
    }
    let passed = graded
        .iter()
        .filter(|(_, report)| report.status == Status::Passed);
    lines.push(format!("\n{}", progress_bar(passed.count(), graded.len())));
    lines.join("\n")
}

/// Such as `[######------------------] 2 of 8 passed`.
pub fn progress_bar(passed: usize, total: usize) -> String {
    const LENGTH: usize = 24;
    let filled = filled_cells(passed, total, LENGTH);
    let (done, rest) = ("#".repeat(filled).green(), "-".repeat(LENGTH - filled));
    format!("[{done}{rest}] {passed} of {total} passed")
}

/// What to do about an exercise that has not passed.
pub fn next_step(exercise: &Exercise, report: &ExerciseReport) -> String {
    let (number, file) = (exercise.number(), printable(&report.file));
    if let Some(command) = trace_command(exercise, report, &[]) {
        let action =
            format!("For a hint, run `cargo xtask hint {number}`. To step through this call, run:");
        return format!("{}\n{command}", Label::Next.painted(&action));
    }
    if report.status != Status::Todo {
        return Label::Next.painted(&format!(
            "Fix this, and check again. For help, run `cargo xtask hint {number}`."
        ));
    }
    let action = Label::Next.painted(&format!(
        "Open {file}, and replace each todo!() with your code."
    ));
    format!(
        "{action}\n      The lesson:  cargo xtask lesson {number}\n      Then:        \
         cargo xtask check {number}"
    )
}

/// The command that replays the failure that is shown, with these `options` at its end.
/// It reads the same in sh, PowerShell and cmd.
pub fn trace_command(
    exercise: &Exercise,
    report: &ExerciseReport,
    options: &[String],
) -> Option<String> {
    let arguments = report.main_failures().next()?.replay.as_ref()?;
    let command = |arguments: &[String]| {
        let words: Option<Vec<String>> = arguments
            .iter()
            .chain(options)
            .map(|word| shell_word(word))
            .collect();
        Some(
            format!(
                "cargo xtask trace {} {}",
                exercise.number(),
                words?.join(" ")
            )
            .trim_end()
            .to_string(),
        )
    };
    // With no arguments, `trace` finds the same call by itself.
    command(arguments)
        .filter(|command| command.chars().count() <= WIDTH)
        .or_else(|| command(&[]))
}

/// `None` if some shell would act on it even between double quotes.
fn shell_word(word: &str) -> Option<String> {
    let is_made_of = |others: &str| {
        word.chars()
            .all(|symbol| symbol.is_alphanumeric() || others.contains(symbol))
    };
    if !word.is_empty() && is_made_of("_-") {
        Some(word.to_string())
    } else {
        (!word.is_empty() && is_made_of("_-./\\:,()[] ") && !word.ends_with('\\'))
            .then(|| format!("\"{word}\""))
    }
}

/// `text` with the exercise's own file and its tests made links, where the terminal has them.
pub fn with_links(
    text: &str,
    course: &Course,
    exercise: &Exercise,
    report: &ExerciseReport,
) -> String {
    let tests = course.tests_file(exercise);
    let text = term::with_links(text, &course.shown(&tests), &tests);
    term::with_links(
        &text,
        &printable(&report.file),
        &course.root.join(&report.file),
    )
}
