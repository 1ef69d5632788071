//! Reads the compiler's JSON messages. The rustc book describes them, under "JSON Output".

use course::Work;
use serde::Deserialize;
use term::text::printable;

use super::recipe::{WORK_DIR, with_real_paths};
use crate::report::Location;

/// An error or a warning.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) is_error: bool,
    /// Such as `E0425`. Syntax errors and some others have none.
    pub(crate) code: Option<String>,
    /// As the compiler would print it, with the student's real paths.
    pub(crate) rendered: String,
    /// Where it is, if that is in one of the student's files.
    pub(crate) location: Option<Location>,
    /// The code that it points at, or the first line of that.
    pub(crate) highlighted: String,
    /// The whole line that it is on, if that is in the generated `main.rs`.
    pub(super) generated_line: Option<String>,
}

impl Diagnostic {
    pub(crate) fn has_code(&self, codes: &[&str]) -> bool {
        self.code
            .as_deref()
            .is_some_and(|code| codes.contains(&code))
    }

    pub(crate) fn is_in(&self, work: &Work, file_name: &str) -> bool {
        self.location
            .as_ref()
            .is_some_and(|at| at.file == work.shown(file_name))
    }
}

#[derive(Deserialize)]
struct RustcMessage {
    message: String,
    level: String,
    code: Option<RustcCode>,
    spans: Vec<RustcSpan>,
    rendered: String,
}

#[derive(Deserialize)]
struct RustcCode {
    code: String,
}

#[derive(Deserialize)]
struct RustcSpan {
    file_name: String,
    line_start: usize,
    is_primary: bool,
    text: Vec<RustcLine>,
    expansion: Option<Box<RustcExpansion>>,
}

#[derive(Deserialize)]
struct RustcLine {
    text: String,
    /// In characters, from 1.
    highlight_start: usize,
    highlight_end: usize,
}

#[derive(Deserialize)]
struct RustcExpansion {
    span: RustcSpan,
}

/// The diagnostics in the compiler's output, and the lines that are none.
pub(super) fn parse(output: &str, work: &Work) -> (Vec<Diagnostic>, String) {
    let (mut diagnostics, mut other_output) = (Vec::new(), String::new());
    for line in output.lines() {
        match serde_json::from_str::<RustcMessage>(line) {
            Ok(message) if message.message.starts_with("aborting due to") => {}
            Ok(message) => diagnostics.push(convert(message, work)),
            Err(_) => other_output += &format!("{line}\n"),
        }
    }
    (diagnostics, other_output)
}

fn convert(message: RustcMessage, work: &Work) -> Diagnostic {
    let mut diagnostic = Diagnostic {
        is_error: message.level.starts_with("error"),
        code: message.code.map(|code| code.code),
        rendered: printable(with_real_paths(&message.rendered, work).trim_end()),
        location: None,
        highlighted: String::new(),
        generated_line: None,
    };
    let Some(mut span) = message.spans.iter().find(|span| span.is_primary) else {
        return diagnostic;
    };
    // An error inside a macro belongs to the line that used the macro.
    while !span.file_name.starts_with(WORK_DIR)
        && let Some(expansion) = &span.expansion
    {
        span = &expansion.span;
    }
    if span.file_name.starts_with(WORK_DIR) {
        diagnostic.location = Some(Location {
            file: with_real_paths(&span.file_name, work),
            line: span.line_start,
        });
    }
    if let Some(line) = span.text.first() {
        let up_to_end = line.text.chars().take(line.highlight_end.saturating_sub(1));
        diagnostic.highlighted = up_to_end
            .skip(line.highlight_start.saturating_sub(1))
            .collect();
        diagnostic.generated_line = (span.file_name == "main.rs").then(|| line.text.clone());
    }
    diagnostic
}
