//! The key `e`: opens the failing line in the student's editor.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use grader::message::Message;
use grader::report::{ExerciseReport, Location};

use super::state::Entry;

const VS_CODE: &str = if cfg!(windows) { "code.cmd" } else { "code" };

/// The command that opens this exercise at the line that its verdict is about.
pub fn command(root: &Path, entry: &Entry) -> Result<Command> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|value| !value.trim().is_empty()));
    let editor = term::is_in_vs_code()
        .then(|| VS_CODE.to_string())
        .or(chosen)
        .context("No editor is set. Set EDITOR to one, such as nano, and start again")?;
    let place = entry.verdict.iter().flatten().find_map(failing_line);
    let (file, line) = place.unwrap_or_else(|| (entry.work.shown(&entry.exercise.file_name()), 1));

    // The variable may hold options too, as in `code --wait`.
    let words: Vec<&str> = if Path::new(&editor).is_file() {
        vec![&editor]
    } else {
        editor.split_whitespace().collect()
    };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(root);
    match Path::new(words[0])
        .file_stem()
        .and_then(|name| name.to_str())
    {
        Some("code" | "codium" | "cursor") => command.arg("--goto").arg(format!("{file}:{line}")),
        Some("zed" | "subl" | "hx") => command.arg(format!("{file}:{line}")),
        Some("notepad") => command.arg(file),
        _ => command.arg(format!("+{line}")).arg(file),
    };
    Ok(command)
}

/// The first line that is quoted, or else that of the compile error, the panic or the `todo!()`.
fn failing_line(report: &ExerciseReport) -> Option<(String, usize)> {
    let messages = report.main_failures().flat_map(|test| &test.message);
    let quoted = messages
        .filter_map(Message::first_excerpt)
        .map(|excerpt| (excerpt.file.clone(), excerpt.line));
    let error = report.error.iter().flat_map(|error| &error.location);
    let others = report.tests.iter().flat_map(|test| &test.location);
    let place = |location: &Location| (location.file.clone(), location.line);
    error
        .map(place)
        .chain(quoted)
        .chain(others.map(place))
        .next()
}
