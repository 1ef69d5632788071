//! Makes sure that a stub's edit goes out, and that an answer never does.

use anyhow::{Result, bail};
use course::{Course, HELPERS, MAIN, Source, syntax};
use term::text::listed;

/// Notes on the files in `exercises/` that differ from what is handed out. It fails on one
/// that may be an edited stub, since only the instructor knows.
pub fn compare(course: &Course) -> Result<Vec<String>> {
    let differing = |name: &str| match (
        course.exercises_dir().source(name),
        course.stubs_dir().source(name),
    ) {
        (Source::Text(own), stub) if own != stub.text() => Some((own, stub.text().to_string())),
        _ => None,
    };
    let mut answered = Vec::new();
    for exercise in &course.exercises {
        let (name, number) = (exercise.file_name(), exercise.number());
        let Some((own, stub)) = differing(&name) else {
            continue;
        };
        if syntax::mentions(&own, "todo") || !keeps_the_comments(&own, &stub) {
            bail!(
                "exercises/{name} is not the stub in xtask/course/stubs/, \
                 so nothing was handed out.\n\
                 If it is the new stub:  cargo xtask verify {number} --update\n\
                 If it is not:           cargo xtask reset {number}   (which keeps a backup)"
            );
        }
        answered.push(name);
    }
    let mut notes = Vec::new();
    if !answered.is_empty() {
        notes.push(format!(
            "your answers in {} stay with you. Their stubs went out",
            listed(answered)
        ));
    }
    for name in [HELPERS, MAIN] {
        if differing(name).is_some() {
            notes.push(format!(
                "your exercises/{name} stays with you. To hand it out, copy it to \
                 xtask/course/stubs/"
            ));
        }
    }
    Ok(notes)
}

/// Whether each line of the stub's instructions is still there.
fn keeps_the_comments(own: &str, stub: &str) -> bool {
    let is_doc = |line: &&str| line.starts_with("///") || line.starts_with("//!");
    stub.lines()
        .filter(is_doc)
        .all(|line| own.lines().any(|other| other == line))
}
