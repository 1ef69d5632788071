//! The class page and each student's page: plain HTML that loads nothing and runs nothing.
//!
//! `maud` escapes all that is put into it, so names and code stay text.

mod class;
mod code;
mod feedback;
mod reteach;
mod student;

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;

use anyhow::Result;
use course::Course;
use grader::explain::text::printable;
use grader::report::Status;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::gradebook::{Gradebook, Mark};
use crate::out::{FEEDBACK, Out};

pub fn write(out: &Out, book: &Gradebook, course: &Course) -> Result<()> {
    out.write("index.html", |file| class::write(file, book, course))?;
    for grade in &book.students {
        out.write(&grade.feedback, |file| {
            write_page(file, book, book.title, [feedback::body(book, grade)])
        })?;
    }
    // A page from an earlier run must not be sent out as if it were current.
    let current = book.students.iter().map(|it| out.dir.join(&it.feedback));
    let current = BTreeSet::from_iter(current);
    for entry in fs::read_dir(out.dir.join(FEEDBACK))? {
        let path = entry?.path();
        let is_ours = || fs::read_to_string(&path).is_ok_and(|text| text.contains(GENERATOR));
        if !current.contains(&path) && is_ours() {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

const GENERATOR: &str = r#"<meta name="generator" content="cargo xtask grade">"#;

/// The path of a student's page: valid on every system, and no other student's.
pub fn feedback_path(id: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    if id.len() <= 60 && id.chars().all(is_plain) && !is_device {
        return format!("{FEEDBACK}/{id}.html");
    }
    let tame = |c: char| if c.is_alphanumeric() { c } else { '-' };
    let name = String::from_iter(id.chars().take(40).map(tame));
    // A plain id has no `.`, so this can never be one.
    let hash = intake::sha256(id.as_bytes());
    format!("{FEEDBACK}/_{name}.{}.html", &hash[..12])
}

/// Writes piece by piece, because the page of a large class is tens of megabytes.
fn write_page(
    file: &mut impl Write,
    book: &Gradebook,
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
    let footer = html! {
        footer {
            "Kit " (book.kit_version) " · " (book.compiler_version)
            @if !book.is_sandboxed { " · graded without a sandbox" }
        }
    };
    let (doctype, head) = (DOCTYPE.0, head.0);
    write!(
        file,
        r#"{doctype}<html lang="en"><head>{head}</head><body>"#
    )?;
    for piece in pieces.into_iter().chain([footer]) {
        writeln!(file, "{}", piece.0)?;
    }
    Ok(writeln!(file, "</body></html>")?)
}

/// The style and the symbol of a mark. Colour only repeats what the symbol says.
fn look(mark: &Mark) -> (&'static str, &'static str) {
    let is_set = mark.overridden.is_some();
    match mark.report.status {
        _ if is_set && mark.score == mark.max_score => ("passed", "✓"),
        _ if is_set && mark.score == 0.0 => ("failed", "✗"),
        _ if is_set => ("partly", "◐"),
        Status::Passed => ("passed", "✓"),
        _ if mark.functions.iter().any(|share| share.passed) => ("partly", "◐"),
        Status::Failed => ("failed", "✗"),
        Status::Error => ("failed", "!"),
        Status::Todo => ("todo", "·"),
    }
}
