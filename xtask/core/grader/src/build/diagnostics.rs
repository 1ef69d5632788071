//! Reads the compiler's messages, and tells the student's errors from broken signatures.

use course::{Exercise, HELPERS, Work};
use oracle::Line;
use serde_json::Value;

use super::BuildError;
use super::entry::{self, WORK};
use crate::explain::file::{self, Breach};
use crate::explain::text::printable;
use crate::report::Location;

/// Later errors are often echoes of the first.
const MOST_SHOWN: usize = 2;

pub(super) struct Diagnostic {
    pub(super) is_error: bool,
    code: String,
    pub(super) summary: String,
    /// As the compiler would print it, with the student's real paths.
    pub(super) rendered: String,
    /// Where it is, if that is in one of the student's files.
    location: Option<Location>,
    /// The line that it is on, if that is in our `main.rs`.
    entry_line: Option<String>,
}

impl Diagnostic {
    /// The `use` line that brings in a name of the course's, if the error is about one.
    fn missing_import(&self) -> Option<&'static str> {
        let is_unresolved = ["E0412", "E0425", "E0433"].contains(&&*self.code);
        match self.summary.split('`').nth(1).filter(|_| is_unresolved)? {
            "Board" => Some("use queens::Board;"),
            name if Line::ALL.iter().any(|line| is_threat_function(name, *line)) => {
                Some("use crate::threats::*;")
            }
            _ => None,
        }
    }

    pub(super) fn is_in(&self, file_name: &str) -> bool {
        let location = self.location.as_ref();
        location.is_some_and(|at| at.file.ends_with(&format!("/{file_name}")))
    }
}

fn is_threat_function(name: &str, line: Line) -> bool {
    let line = line.name();
    name == format!("has_{line}_threat") || name == format!("has_any_{line}_threat")
}

/// Puts the student's real folder in the place of the one that we compiled in.
pub(crate) fn relocate(text: &str, work: &Work) -> String {
    text.replace(&format!("{WORK}/"), &work.shown(""))
}

/// The diagnostics in the compiler's output, and the lines that are none.
pub(super) fn parse(output: &str, root: &str, work: &Work) -> (Vec<Diagnostic>, String) {
    let (mut diagnostics, mut remarks) = (Vec::new(), String::new());
    for line in output.lines() {
        match serde_json::from_str::<Value>(line) {
            Ok(message) => diagnostics.extend(read(&message, root, work)),
            Err(_) => remarks += &format!("{line}\n"),
        }
    }
    (diagnostics, remarks)
}

fn read(message: &Value, root: &str, work: &Work) -> Option<Diagnostic> {
    let summary = message["message"].as_str()?.to_string();
    if summary.starts_with("aborting due to") {
        return None;
    }
    let mut spans = message["spans"].as_array()?.iter();
    let mut span = spans
        .find(|span| span["is_primary"] == true)
        .unwrap_or(&Value::Null);
    let file_of = |span: &Value| span["file_name"].as_str().unwrap_or_default().to_string();
    // An error inside a macro belongs to the line that used the macro.
    while !file_of(span).starts_with(WORK) && span["expansion"].is_object() {
        span = &span["expansion"]["span"];
    }
    let (file, line) = (
        file_of(span),
        span["line_start"].as_u64().unwrap_or(1) as usize,
    );
    let entry_line = root.lines().nth(line - 1).filter(|_| file == "main.rs");
    Some(Diagnostic {
        is_error: message["level"].as_str()?.starts_with("error"),
        code: message["code"]["code"].as_str().unwrap_or_default().into(),
        rendered: printable(relocate(message["rendered"].as_str()?, work).trim_end()),
        summary,
        entry_line: entry_line.map(str::to_string),
        location: file.starts_with(WORK).then(|| Location {
            file: relocate(&file, work),
            line,
        }),
    })
}

pub(super) fn explain(
    errors: &[&Diagnostic],
    exercise: &Exercise,
    work: &Work,
    lacks_helpers: bool,
) -> BuildError {
    let mut sections = Vec::new();
    let blames_helpers = errors.iter().any(|error| error.is_in(HELPERS));
    for function in exercise.functions.iter().filter(|_| !blames_helpers) {
        let gate = Some(entry::gate(exercise, &function.signature));
        if let Some(error) = errors.iter().find(|error| error.entry_line == gate) {
            let breach = match error.code.as_str() {
                "E0423" | "E0425" | "E0433" => Breach::Missing,
                "E0603" => Breach::Private,
                _ => Breach::Signature,
            };
            sections.push(file::breach(breach, function, exercise, work));
        }
    }

    let own: Vec<&Diagnostic> = (errors.iter().copied())
        .filter(|error| match blames_helpers {
            true => error.is_in(HELPERS),
            false => error.entry_line.is_none() || sections.is_empty(),
        })
        .collect();
    if !own.is_empty() {
        sections.push(file::does_not_compile(exercise, work, blames_helpers));
        sections.extend(own.iter().take(MOST_SHOWN).map(|e| e.rendered.clone()));
        let hidden = own.len().saturating_sub(MOST_SHOWN);
        let mut imports = Vec::from_iter(own.iter().filter_map(|error| error.missing_import()));
        // In a threat exercise, such a name is more likely its own function, misspelt.
        imports.retain(|import| !(exercise.is_threat() && import.contains("threats")));
        imports.sort();
        imports.dedup();
        let without_helpers = lacks_helpers.then_some(work);
        sections.push(file::advice_on_errors(hidden, without_helpers, &imports));
    }
    BuildError {
        message: sections.join("\n\n"),
        location: own.iter().find_map(|error| error.location.clone()),
    }
}
