//! The class page and each student's page: plain HTML that loads nothing and runs nothing.
//!
//! `maud` escapes all that is put into it, so names and code stay text.

mod class;
mod code;
mod feedback;
mod frame;
mod reteach;
mod student;

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result};
use course::Course;

use self::frame::{GENERATOR, write_page};
use super::gradebook::Gradebook;
use super::out::{FEEDBACK, Out};

pub fn write(out: &Out, book: &Gradebook, course: &Course) -> Result<()> {
    out.write("index.html", |file| class::write(file, book, course))?;
    for grade in &book.students {
        out.write(&grade.feedback, |file| {
            write_page(file, book, book.title, [feedback::body(book, grade)])
        })?;
    }
    // A page from an earlier run must not be sent out as if it were current.
    let current = book.students.iter().map(|it| out.dir.join(&it.feedback));
    let current: BTreeSet<_> = current.collect();
    let folder = out.dir.join(FEEDBACK);
    let entries = fs::read_dir(&folder).with_context(|| format!("{} cannot be read", folder.display()))?;
    for path in entries.flatten().map(|entry| entry.path()) {
        if !current.contains(&path) && files::has_marker(&path, GENERATOR) {
            fs::remove_file(&path).with_context(|| format!("{} cannot be removed", path.display()))?;
        }
    }
    Ok(())
}
