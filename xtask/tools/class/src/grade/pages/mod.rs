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
use std::io::Write;

use anyhow::{Context, Result};
use course::Course;

use self::frame::{GENERATOR, write_page};
use super::gradebook::{Grade, Gradebook};
use super::out::{FEEDBACK, Out};

pub fn write(out: &Out, book: &Gradebook, course: &Course, upload_advice: &[String]) -> Result<()> {
    out.write("index.html", |file| {
        class::write(file, book, course, upload_advice)
    })?;
    out.write("mistakes.html", |file| {
        write_page(file, book, book.title, [reteach::to_project(book)])
    })?;
    for grade in &book.students {
        let page = feedback_page(book, grade, grade.label())?;
        out.write(&grade.feedback, |file| Ok(file.write_all(&page)?))?;
    }
    // A page from an earlier run must not be sent out as if it were current.
    let current = book.students.iter().map(|it| out.dir.join(&it.feedback));
    let current: BTreeSet<_> = current.collect();
    let folder = out.dir.join(FEEDBACK);
    let entries =
        fs::read_dir(&folder).with_context(|| format!("{} cannot be read", folder.display()))?;
    for path in entries.flatten().map(|entry| entry.path()) {
        if !current.contains(&path) && files::has_marker(&path, GENERATOR) {
            fs::remove_file(&path)
                .with_context(|| format!("{} cannot be removed", path.display()))?;
        }
    }
    Ok(())
}

/// The page that a student or a team gets, headed with this name.
pub fn feedback_page(book: &Gradebook, grade: &Grade, name: &str) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    write_page(
        &mut page,
        book,
        book.title,
        [feedback::body(book, grade, name)],
    )?;
    Ok(page)
}
