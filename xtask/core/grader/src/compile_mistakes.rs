//! Finds the note for a compile error, in the table `compile_mistakes.toml`.
//!
//! The kit works out no types of its own. An entry matches what the compiler said, and the code
//! that it pointed at. If a new compiler words an error differently, the entry stays silent.

use std::sync::LazyLock;

use course::syntax::{self, Token};
use course::{Course, Exercise, Work};
use serde::Deserialize;

use crate::build::{Diagnostic, Span};

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("compile_mistakes.toml")).expect("a table that the tests read")
});

#[derive(Deserialize)]
struct Table {
    retired: Vec<String>,
    #[serde(rename = "error")]
    entries: Vec<Entry>,
}

/// The top of the table says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) id: Option<String>,
    summary: Option<String>,
    codes: Vec<String>,
    #[serde(default)]
    compiler_says: Vec<String>,
    #[serde(default)]
    line_has: Vec<String>,
    #[serde(default)]
    file_has: Vec<String>,
    only: Option<Condition>,
    pub(crate) note: String,
    pub(crate) help: Option<String>,
    pub(crate) lesson: Option<String>,
    #[serde(default)]
    pub(crate) compilers_help_misleads: bool,
}

/// What only the course can tell.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Condition {
    InAFunctionOfTheStub,
    InAThreatExercise,
    NameIsFromAnotherExercise,
}

/// The id of each mistake that can be recognised.
pub fn ids() -> impl Iterator<Item = &'static str> {
    TABLE.entries.iter().filter_map(|entry| entry.id.as_deref())
}

/// Whether a release gave this id to a mistake, which now has no name.
pub fn is_retired(id: &str) -> bool {
    TABLE.retired.iter().any(|retired| retired == id)
}

/// What the mistake with this id is, in a few words.
pub fn summary(id: &str) -> Option<&'static str> {
    let mut named = TABLE
        .entries
        .iter()
        .filter(|entry| entry.id.as_deref() == Some(id));
    named.find_map(|entry| entry.summary.as_deref())
}

/// The first entry that matches `error`.
pub(crate) fn recognise(
    error: &Diagnostic,
    course: &Course,
    exercise: &Exercise,
    work: &Work,
) -> Option<&'static Entry> {
    let span = error.primary_span()?;
    let source = work.text_of(&span.site.file);
    let tokens = syntax::tokens(source);
    let code = error.code.as_deref().unwrap_or("none");
    let name = &error.highlighted;

    let spans = error
        .spans
        .iter()
        .filter(|other| other.site.file == span.site.file);
    let mut lines: Vec<String> = spans
        .map(|other| spaced_line(source, &tokens, other.site.line, None))
        .collect();
    lines.push(spaced_line(source, &tokens, span.site.line, Some(span)));
    let file = [tokens
        .iter()
        .map(|token| format!(" {}", token.text))
        .collect()];
    let any_matches = |patterns: &[String], texts: &[String]| {
        patterns.is_empty()
            || patterns.iter().any(|pattern| {
                let pattern = format!(" {} ", pattern.replace("{name}", name));
                texts
                    .iter()
                    .any(|text| matches(&pattern, &format!(" {text} ")))
            })
    };
    let holds = |condition| match condition {
        Condition::InAThreatExercise => exercise.is_threat(),
        Condition::InAFunctionOfTheStub => {
            let functions = syntax::functions(source);
            let around = functions
                .iter()
                .rfind(|own| own.extent().contains(&span.bytes.start));
            around.is_some_and(|own| exercise.has_function(own.name))
        }
        Condition::NameIsFromAnotherExercise => {
            !exercise.has_function(name)
                && course
                    .exercises
                    .iter()
                    .any(|other| other.has_function(name))
        }
    };
    TABLE.entries.iter().find(|entry| {
        entry.codes.iter().any(|known| known == code)
            && any_matches(&entry.compiler_says, &error.sentences)
            && any_matches(&entry.line_has, &lines)
            && any_matches(&entry.file_has, &file)
            && entry.only.is_none_or(holds)
    })
}

/// A line's tokens with a space between them, then `$`, then its comment as one word.
/// `^` marks `error`.
fn spaced_line(source: &str, tokens: &[Token], line: usize, error: Option<&Span>) -> String {
    let on_line: Vec<&Token> = tokens.iter().filter(|token| token.line == line).collect();
    let mut words: Vec<&str> = on_line.iter().map(|token| token.text).collect();
    if let Some(error) = error {
        words.insert(
            on_line.partition_point(|token| token.end() <= error.bytes.start),
            "^",
        );
    }
    let rest = on_line
        .last()
        .and_then(|last| source[last.end()..].lines().next());
    let comment = rest.unwrap_or_default().replace(' ', "");
    format!("{} $ {comment}", words.join(" "))
}

/// Whether `text` holds the pattern, in which `…` stands for any text.
fn matches(pattern: &str, mut text: &str) -> bool {
    pattern.split('…').all(|part| match text.split_once(part) {
        Some((_, rest)) => {
            text = rest;
            true
        }
        None => false,
    })
}
