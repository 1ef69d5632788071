//! Reads the compiler's JSON messages. The rustc book describes them, under "JSON Output".

use std::ops::Range;

use course::Work;
use protocol::{Site, work_file};
use serde::Deserialize;
use term::text::printable;

use super::recipe::with_real_paths;

/// An error or a warning.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) is_error: bool,
    /// Such as `E0425`. Syntax errors and some others have none.
    pub(crate) code: Option<String>,
    /// As the compiler would print it, with the student's real paths.
    pub(crate) rendered: String,
    /// Its message, and the words of each of its labels, notes and helps.
    pub(crate) sentences: Vec<String>,
    /// What it points at in the student's files.
    pub(crate) spans: Vec<Span>,
    /// The code that it points at, or the first line of that.
    pub(crate) highlighted: String,
    /// The whole line that it is on, if that is in the generated `main.rs`.
    pub(super) generated_line: Option<String>,
}

/// Code that a diagnostic points at, in one of the student's files.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    /// Its file and first line.
    pub(crate) site: Site,
    /// Its bytes in that file.
    pub(crate) bytes: Range<usize>,
    /// Whether the diagnostic is about this code, and does not just mention it.
    pub(crate) is_primary: bool,
}

impl Diagnostic {
    pub(crate) fn primary_span(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// Whether its code, such as `E0425`, is one of these.
    pub(crate) fn has_code(&self, codes: &[&str]) -> bool {
        self.code
            .as_deref()
            .is_some_and(|code| codes.contains(&code))
    }

    /// As `rendered`, without the suggestions and notes that follow what it points at.
    pub(crate) fn without_suggestions(&self) -> String {
        let is_a_remark = |line: &str| {
            ["help:", "note:", "= "]
                .iter()
                .any(|start| line.trim_start().starts_with(start))
        };
        let mut lines: Vec<&str> = self
            .rendered
            .lines()
            .take_while(|line| !is_a_remark(line))
            .collect();
        for line in lines
            .iter_mut()
            .filter(|line| line.trim_start().starts_with('|'))
        {
            *line = line.split_once(" help: ").map_or(*line, |(marks, _)| marks);
        }
        lines
            .join("\n")
            .trim_end_matches([' ', '|', '\n'])
            .to_string()
    }

    /// Its line and its message.
    pub(crate) fn in_brief(&self) -> String {
        let line = self.primary_span().map_or(0, |span| span.site.line);
        format!("line {line}: {}", self.sentences[0])
    }

    pub(crate) fn is_in(&self, file_name: &str) -> bool {
        self.primary_span()
            .is_some_and(|span| span.site.file == file_name)
    }
}

#[derive(Deserialize)]
struct RustcMessage {
    message: String,
    level: String,
    code: Option<RustcCode>,
    spans: Vec<RustcSpan>,
    children: Vec<RustcMessage>,
    rendered: Option<String>,
}

impl RustcMessage {
    fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![self.message.clone()];
        sentences.extend(self.spans.iter().filter_map(|span| span.label.clone()));
        sentences.extend(self.children.iter().flat_map(RustcMessage::sentences));
        sentences
    }
}

#[derive(Deserialize)]
struct RustcCode {
    code: String,
}

#[derive(Deserialize)]
struct RustcSpan {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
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
    let rendered = about_own_code(message.rendered.as_deref().unwrap_or_default());
    let mut diagnostic = Diagnostic {
        sentences: message.sentences(),
        is_error: message.level.starts_with("error"),
        code: message.code.map(|code| code.code),
        rendered: printable(with_real_paths(&rendered, work).trim_end()),
        spans: message.spans.iter().filter_map(students_span).collect(),
        highlighted: String::new(),
        generated_line: None,
    };
    let Some(span) = message
        .spans
        .iter()
        .find(|span| span.is_primary)
        .map(call_site)
    else {
        return diagnostic;
    };
    if let Some(line) = span.text.first() {
        let up_to_end = line.text.chars().take(line.highlight_end.saturating_sub(1));
        diagnostic.highlighted = up_to_end
            .skip(line.highlight_start.saturating_sub(1))
            .collect();
        diagnostic.generated_line = (span.file_name == "main.rs").then(|| line.text.clone());
    }
    diagnostic
}

/// A rendered diagnostic without its parts about library code and about the compiler's options.
fn about_own_code(rendered: &str) -> String {
    let mut parts: Vec<Vec<&str>> = Vec::new();
    for line in rendered.lines() {
        let is_a_place = |line: &&str| line.trim_start().starts_with("--> ");
        let is_a_second_place =
            is_a_place(&line) && parts.last().is_some_and(|part| part.iter().any(is_a_place));
        let starts_a_part = is_a_second_place
            || line.starts_with(char::is_alphabetic)
            || ["::: ", "= "]
                .iter()
                .any(|start| line.trim_start().starts_with(start));
        match parts.last_mut() {
            Some(part) if !starts_a_part => part.push(line),
            _ => parts.push(vec![line]),
        }
    }
    let is_foreign = |line: &&str| match line.trim_start().split_once(' ') {
        Some(("-->" | ":::", path)) => work_file(path).is_none(),
        Some(("=", note)) => ["macro", "long-type", "--verbose"]
            .iter()
            .any(|word| note.contains(word)),
        _ => false,
    };
    let kept = parts
        .into_iter()
        .enumerate()
        .filter(|(index, part)| *index == 0 || !part.iter().any(is_foreign));
    kept.flat_map(|(_, part)| part)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Code inside a macro belongs to the line that used the macro.
fn call_site(span: &RustcSpan) -> &RustcSpan {
    span.expansion
        .as_ref()
        .map_or(span, |expansion| call_site(&expansion.span))
}

fn students_span(span: &RustcSpan) -> Option<Span> {
    let written = call_site(span);
    Some(Span {
        site: Site {
            file: work_file(&written.file_name)?.to_string(),
            line: written.line_start,
        },
        bytes: written.byte_start..written.byte_end,
        is_primary: span.is_primary,
    })
}
