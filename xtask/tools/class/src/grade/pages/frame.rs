//! The head and the footer that every page has.

use std::io::Write;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use term::text::printable;

use crate::grade::gradebook::Gradebook;

/// Marks a page as one that `grade` may replace or delete.
pub const GENERATOR: &str = r#"<meta name="generator" content="cargo xtask grade">"#;

/// Writes piece by piece, because the page of a large class is tens of megabytes.
pub fn write_page(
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
