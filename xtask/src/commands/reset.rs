//! `cargo xtask reset`.

use anyhow::{Context, Result, ensure};
use course::{Course, HELPERS, MAIN, Source};
use term::{Arguments, Command, Exit};

pub const COMMAND: Command = Command {
    name: "reset",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Puts the untouched stub back, after saving your file in .backups/.

Usage: cargo xtask reset EXERCISE...

`cargo xtask reset helpers` and `reset main` do the same for those files.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let mut names = arguments.positionals()?;
    ensure!(
        !names.is_empty(),
        "add the exercise's number, as in `cargo xtask reset 3`"
    );
    let course = &Course::find()?;
    let own_file = |name: &String| {
        let is_meant = |file: &&str| format!("{name}.rs") == *file || name.ends_with(file);
        [HELPERS, MAIN].into_iter().find(is_meant)
    };
    let own_files: Vec<&str> = names.iter().filter_map(own_file).collect();
    names.retain(|name| own_file(name).is_none());
    if !names.is_empty() {
        for exercise in course.select(&names)? {
            term::say(&reset(course, &exercise.file_name())?)?;
            course::hints::reset(course, exercise)?;
        }
    }
    for file in own_files {
        term::say(&reset(course, file)?)?;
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
    files::put(&path, stub.as_bytes())?;
    let saved = backup.map(|backup| format!("\nYour work is saved in {}", course.shown(&backup)));
    Ok(format!(
        "{shown} is a fresh stub again.{}",
        saved.unwrap_or_default()
    ))
}
