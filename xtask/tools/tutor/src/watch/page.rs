//! What `watch` shows, as text.

use colored::Colorize;
use grader::report::{ExerciseReport, Status};
use grader::view::{self, Verbosity};
use term::Label;
use term::text::printable;

use super::state::{Entry, State};

const ALL_DONE: &str = "\
well done! To hand your work in, run `cargo xtask submit`
Press l to see what else the course has.";

/// The parts of the page that come at different times.
#[derive(Clone, Default, PartialEq)]
pub struct Page {
    /// The exercise that has just passed.
    pub passed: String,
    /// The current exercise, or the list.
    pub main: String,
    pub hints: String,
    pub advice: String,
}

impl Page {
    pub fn of(state: &State) -> Page {
        let mut page = Page::default();
        if state.cursor.is_some() {
            page.main = list(state).join("\n");
            return page;
        }
        let current = state.current();
        page.main = match current.map(|index| &state.entries[index]) {
            Some(entry) => {
                if !entry.hints.is_empty() || entry.wants_help_to_compile {
                    let report = entry.verdict.iter().flatten().next();
                    page.hints = view::hints(entry.exercise, report, entry.hints);
                }
                exercise(state, entry)
            }
            None => Label::Next.painted(ALL_DONE),
        };
        if let Some(index) = state.passed() {
            let entry = &state.entries[index];
            if let Some(Ok(report)) = &entry.verdict
                && current != Some(index)
            {
                page.passed = details(state, entry, report);
            }
            let advice = entry
                .remarks
                .as_deref()
                .and_then(|remarks| view::advice(entry.exercise, remarks));
            page.advice = advice.unwrap_or_default();
        }
        page
    }

    pub fn sections(&self) -> [&str; 4] {
        [&self.passed, &self.main, &self.hints, &self.advice].map(String::as_str)
    }
}

/// Those of `sections` that are not empty, with a blank line between them.
pub fn joined(sections: &[&str]) -> String {
    let written = sections.iter().copied().filter(|text| !text.is_empty());
    written.collect::<Vec<_>>().join("\n\n")
}

fn exercise(state: &State, entry: &Entry) -> String {
    let file = entry.work.shown(&entry.exercise.file_name());
    let report = match &entry.verdict {
        None => return format!("Grading {file} …"),
        Some(Err(error)) => {
            let error = Label::Error.painted(&printable(error));
            return joined(&[&error, &Label::Next.painted("press r to try again")]);
        }
        Some(Ok(report)) => report,
    };
    let next = match report.status {
        Status::Passed => "press n for the next exercise".to_string(),
        Status::Todo => format!(
            "open {file}, replace each todo!(), and save\nIts lesson: cargo xtask lesson {}",
            entry.exercise.number()
        ),
        Status::Failed => {
            "fix it and save. Press t to step through this call, or h for a hint".to_string()
        }
        Status::Error => "fix it and save. If stuck, press h".to_string(),
    };
    let next = Label::Next.painted(&next);
    joined(&[&details(state, entry, report), &next])
}

fn details(state: &State, entry: &Entry, report: &ExerciseReport) -> String {
    let course = state.grader.course();
    let mut text = view::details(course, entry.exercise, report, Verbosity::FirstFailure);
    if report.status == Status::Passed {
        for note in entry.exercise.when_passed.iter().chain(&entry.quiz_offer) {
            text += &format!("\n\n{}", Label::Note.painted(note));
        }
    }
    view::with_links(&text, course, entry.exercise, report)
}

/// One line for each exercise of the course.
pub fn list(state: &State) -> Vec<String> {
    let line = |(index, entry): (usize, &Entry)| {
        let pointer = if state.cursor == Some(index) {
            ">"
        } else {
            " "
        };
        let line = match &entry.verdict {
            Some(Ok(report)) => view::line(entry.exercise, report),
            Some(Err(_)) => format!("! {:<19} cannot be graded", entry.exercise.id),
            None => format!("  {:<19} …", entry.exercise.id),
        };
        format!("{} {line}", pointer.cyan().bold())
    };
    state.entries.iter().enumerate().map(line).collect()
}

/// The progress bar, and the exercise on show.
pub fn progress(state: &State) -> String {
    let goals = state.entries.iter().filter(|entry| entry.is_goal);
    let passed = goals.clone().filter(|entry| entry.has_passed());
    let bar = view::progress_bar(passed.count(), goals.count());
    match state.current() {
        Some(index) => format!("{bar}   now: {}", state.entries[index].exercise.id.bold()),
        None => bar,
    }
}
