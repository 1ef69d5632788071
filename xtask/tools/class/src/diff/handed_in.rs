//! A student's work as it was handed in: zipped, or under other names.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use course::{Course, Exercise, HELPERS, WorkDir};
use term::Label;

use crate::intake::{self, Request, Submission, Wanted};

/// What `grade` would take from `path`. A plain folder gives `None`: it is read in place,
/// so that a patch applies to it.
pub fn read(course: &Course, path: &Path) -> Result<Option<Submission>> {
    let names: Vec<_> = course.exercises.iter().map(Exercise::file_name).collect();
    let inside = WorkDir::foreign(path);
    if names.iter().any(|name| inside.join(name).exists()) {
        return Ok(None);
    }
    let names = names.into_iter().chain([HELPERS.to_string()]);
    let request = Request {
        wanted: &names
            .map(|name| Wanted::new(course, name))
            .collect::<Vec<_>>(),
        others: &[],
        chosen: &BTreeMap::new(),
        except: Path::new(""),
    };
    let submission = intake::read_one(path, &request)?;
    for note in &submission.notes {
        term::tell(Label::Note, note);
    }
    ensure!(
        !submission.files.is_empty() || !submission.undecided.is_empty(),
        "{} holds no exercise. Name the folder or zip that holds the .rs files",
        path.display()
    );
    Ok(Some(submission))
}
