//! `cargo xtask reset`.

use anyhow::{Context, Result, ensure};
use course::{Course, HELPERS, Source};
use term::{Arguments, Command, Exit};

pub const COMMAND: Command = Command {
    name: "reset",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Puts the untouched stub back, after saving your file in .backups/.

Usage: cargo xtask reset EXERCISE...

`cargo xtask reset helpers` does the same for helpers.rs.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let names = arguments.positionals()?;
    ensure!(
        !names.is_empty(),
        "name the exercise to reset, as in `cargo xtask reset 3`"
    );
    let course = &Course::find()?;
    let is_helpers = |name: &String| name == "helpers" || name.ends_with(HELPERS);
    let (helpers, names): (Vec<String>, Vec<String>) = names.into_iter().partition(is_helpers);
    if !names.is_empty() {
        for exercise in course.select(&names)? {
            term::say(&reset(course, &exercise.file_name())?)?;
            course::hints::reset(course, exercise)?;
        }
    }
    if !helpers.is_empty() {
        term::say(&reset(course, HELPERS)?)?;
    }
    Ok(Exit::Success)
}

/// Resets one file, and says what it did.
fn reset(course: &Course, file_name: &str) -> Result<String> {
    let path = course.exercises_dir().join(file_name);
    let shown = course.shown(&path);
    let stub = files::read_text(&course.stubs_dir().join(file_name))?;
    let backup = match Source::read(&path) {
        Source::Text(text) if text == stub => return Ok(format!("{shown} is untouched already.")),
        Source::Missing => None,
        _ => Some(
            files::back_up(&course.root, &path)
                .with_context(|| format!("{shown} was left as it is"))?,
        ),
    };
    files::create_parent(&path)?;
    files::replace(&path, stub.as_bytes())?;
    let saved = backup.map(|backup| format!("\nYour work is saved in {}", course.shown(&backup)));
    Ok(format!(
        "{shown} is a fresh stub again.{}",
        saved.unwrap_or_default()
    ))
}
