//! Makes a program of a file that does not compile, so that its sound functions get a verdict.
//!
//! Each function with an error gets a body that only says so to the grader. The compiler then
//! finds whatever else that breaks, and the run finds which tests reach such a body.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use course::syntax::{self, Definition};
use course::{Exercise, Function, Work};

use super::compile::{Built, CompileFailure, CompileOutcome, compile};
use super::diagnostics::Span;
use super::recipe::Recipe;
use crate::environment::Environment;

/// The compiler works in stages, and an error in one stage hides those of the next.
const MAX_BUILDS: usize = 8;
const SIGNAL: &str = "::harness::does_not_compile";
/// No caller can make such an argument, so each gets an error of its own in the next build.
const UNCALLABLE: &str = "(_: ::std::convert::Infallible)";

/// What is left of a file that does not compile.
pub(crate) struct Salvage {
    /// The exercise's functions that have an error of their own.
    pub(crate) broken: BTreeSet<String>,
    /// The edited work, with each line where it was, and its program. `None` if every
    /// function is broken.
    pub(crate) rest: Option<(Work, Built)>,
}

/// Some bytes of a file, and what goes in their place.
type Replacement = (Range<usize>, String);

/// `None` if the file cannot be taken apart.
pub(crate) fn salvage(
    environment: &Environment,
    recipe: &Recipe,
    mut failure: CompileFailure,
) -> Result<Option<Salvage>> {
    let exercise = recipe.exercise;
    let mut work = recipe.work.clone();
    let mut broken = BTreeSet::new();
    let mut are_errors_original = true;
    for _ in 0..MAX_BUILDS {
        let mut edited = work.clone();
        let mut has_removed_a_name = false;
        for name in work.file_names(exercise) {
            let Some(file) = BrokenFile::new(&name, &work, &failure) else {
                return Ok(None);
            };
            let mut replacements: Vec<_> = file
                .errors
                .iter()
                .map(|span| file.replacement(span))
                .collect();
            has_removed_a_name |= replacements.iter().any(|(_, text)| !text.contains(SIGNAL));
            let mut added = String::new();
            if name == exercise.file_name() {
                for function in &exercise.functions {
                    let is_changed = failure.is_about_the_signature_of(function);
                    if is_changed {
                        let namesakes = file.named(function.name());
                        replacements.extend(namesakes.map(|own| (own.extent(), String::new())));
                        added += &stand_in(exercise, function);
                    }
                    if are_errors_original && (is_changed || file.has_error_in(function.name())) {
                        broken.insert(function.name().to_string());
                    }
                }
            }
            edited = edited.with_text(&name, replaced(file.source, replacements) + &added);
        }
        if broken.len() == exercise.functions.len() {
            return Ok(Some(Salvage { broken, rest: None }));
        }
        if edited == work {
            break;
        }
        work = edited;
        are_errors_original &= !has_removed_a_name;
        match compile(
            environment,
            &Recipe {
                work: &work,
                ..*recipe
            },
        )? {
            CompileOutcome::Built(built) => {
                let rest = Some((work, built));
                return Ok(Some(Salvage { broken, rest }));
            }
            CompileOutcome::Failed(next) => failure = next,
        }
    }
    Ok(None)
}

struct BrokenFile<'a> {
    source: &'a str,
    items: Vec<Range<usize>>,
    functions: Vec<Definition<'a>>,
    errors: Vec<&'a Span>,
}

impl<'a> BrokenFile<'a> {
    /// `None` if its braces do not pair up.
    fn new(name: &str, work: &'a Work, failure: &'a CompileFailure) -> Option<BrokenFile<'a>> {
        let source = work.text_of(name);
        let errors = failure.errors().iter().filter(|error| error.is_in(name));
        let errors: Vec<&Span> = errors.filter_map(|error| error.primary_span()).collect();
        Some(BrokenFile {
            source,
            items: if errors.is_empty() {
                Vec::new()
            } else {
                syntax::items(source)?
            },
            functions: syntax::functions(source),
            errors,
        })
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Definition<'a>> {
        let functions = self.functions.iter();
        functions.filter(move |function| function.is_top_level && function.name == name)
    }

    fn has_error_in(&self, name: &str) -> bool {
        self.named(name).any(|function| {
            let extent = function.extent();
            self.errors
                .iter()
                .any(|span| extent.contains(&span.bytes.start))
        })
    }

    /// The least that takes an error out: the body around it, or else the function, or else the
    /// item. An error in what an earlier build put there moves on to the next of these.
    fn replacement(&self, error: &Span) -> Replacement {
        let byte = error.bytes.start;
        let mut functions = self.functions.iter();
        if let Some(function) = functions.rfind(|function| function.extent().contains(&byte))
            && let Some(body) = &function.body
        {
            let signal = signal(function.name);
            if body.contains(&byte) && !self.source[body.clone()].starts_with(&signal) {
                return (body.clone(), signal);
            }
            // The name stays, or its callers could find an imported function of that name.
            if !self.source[function.extent()].contains(UNCALLABLE) {
                let text = format!("pub fn {}{UNCALLABLE} {{}}", function.name);
                return (function.extent(), text);
            }
        }
        let item = self.items.iter().find(|item| item.contains(&byte));
        (item.unwrap_or(&error.bytes).clone(), String::new())
    }
}

fn signal(name: &str) -> String {
    format!("{{ {SIGNAL}({name:?}) }}")
}

/// A function as the stub had it, whatever the student's file imports.
fn stand_in(exercise: &Exercise, function: &Function) -> String {
    let (name, signature) = (function.name(), &function.signature);
    let uses: String = exercise
        .uses
        .iter()
        .map(|path| format!("use {path}; "))
        .collect();
    format!(
        "\npub use stand_in_{name}::{name}; mod stand_in_{name} {{ \
         use super::*; use queens::Board; {uses}pub {signature} {} }}",
        signal(name)
    )
}

/// Every line stays where it is. Of two replacements that overlap, the outer one is made.
fn replaced(source: &str, mut replacements: Vec<Replacement>) -> String {
    replacements.sort_by_key(|(bytes, text)| (bytes.start, usize::MAX - bytes.end, text.len()));
    let (mut edited, mut copied_to) = (String::new(), 0);
    for (bytes, text) in replacements {
        if bytes.start >= copied_to
            && let Some(old) = source.get(bytes.clone())
        {
            edited += &source[copied_to..bytes.start];
            edited += &text;
            edited.extend(old.matches('\n'));
            copied_to = bytes.end;
        }
    }
    edited + &source[copied_to..]
}
