//! The class page and each student's page: plain HTML that loads nothing and runs nothing.
//!
//! `maud` escapes all that is put into it, so names and code stay text.

mod class;
pub mod code;
mod example;
pub mod groups;
mod reteach;
mod student;

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use term::text::printable;

use super::gradebook::{Grade, Gradebook};
use super::out::{FEEDBACK, Out};
use super::review::Review;

/// Marks a page as one that the kit may replace or delete.
pub const GENERATOR: &str = r#"<meta name="generator" content="cargo xtask grade">"#;

pub(super) fn write(out: &Out, book: &Gradebook, reviews: &[Review]) -> Result<()> {
    let title = format!("{}: the class", book.title);
    out.write_with("index.html", |file| {
        write_page(file, book, &title, class::pieces(book, reviews))
    })?;
    out.write_with("mistakes.html", |file| {
        write_page(file, book, book.title, [reteach::to_project(book)])
    })?;
    let mut current = BTreeSet::new();
    for grade in &book.students {
        out.write(
            &grade.feedback,
            &feedback_page(book, grade, grade.person.label())?,
        )?;
        current.insert(out.dir.join(&grade.feedback));
    }
    // A page from an earlier run must not be sent out as if it were current.
    let folder = out.dir.join(FEEDBACK);
    let entries =
        fs::read_dir(&folder).with_context(|| format!("{} cannot be read", folder.display()))?;
    for entry in entries.flatten() {
        if !current.contains(&entry.path()) && files::has_marker(&entry.path(), GENERATOR) {
            out.remove(&format!("{FEEDBACK}/{}", entry.file_name().display()))?;
        }
    }
    Ok(())
}

/// The page that a student or a team gets, headed with this name.
pub(super) fn feedback_page(book: &Gradebook, grade: &Grade, name: &str) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    write_page(
        &mut page,
        book,
        book.title,
        [student::page(book, grade, name)],
    )?;
    Ok(page)
}

fn write_page(
    file: &mut impl Write,
    book: &Gradebook,
    title: &str,
    pieces: impl IntoIterator<Item = Markup>,
) -> Result<()> {
    let footer = html! {
        footer {
            "Kit " (book.kit_version) " · " (book.compiler_version)
            @if !book.is_sandboxed { " · graded without a sandbox" }
        }
    };
    write_document(file, title, pieces.into_iter().chain([footer]))
}

/// Refuses a path at which there is a file that the kit did not write.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    ensure!(
        files::may_overwrite(path, GENERATOR),
        "{} already exists, and the kit did not write it. Give --html another name",
        path.display()
    );
    Ok(())
}

/// Writes the page that `--html` asks for, and says so.
pub fn write_file(
    path: &Path,
    title: &str,
    pieces: impl IntoIterator<Item = Markup>,
) -> Result<()> {
    files::replace_with(path, |file| write_document(file, title, pieces))?;
    term::say(&format!(
        "Wrote {}.",
        printable(&path.display().to_string())
    ))
}

/// Writes piece by piece, because the page of a large class is tens of megabytes.
fn write_document(
    file: &mut impl Write,
    title: &str,
    pieces: impl IntoIterator<Item = Markup>,
) -> Result<()> {
    let head = html! {
        meta charset="utf-8";
        meta http-equiv="Content-Security-Policy"
            content="default-src 'none'; style-src 'unsafe-inline'";
        meta name="viewport" content="width=device-width, initial-scale=1";
        (PreEscaped(GENERATOR))
        title { (printable(title)) }
        style { (PreEscaped(include_str!("style.css"))) }
    };
    let (doctype, head) = (DOCTYPE.0, head.into_string());
    write!(
        file,
        r#"{doctype}<html lang="en"><head>{head}</head><body>"#
    )?;
    for piece in pieces {
        writeln!(file, "{}", piece.into_string())?;
    }
    Ok(writeln!(file, "</body></html>")?)
}
