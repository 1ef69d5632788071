//! A file that makes no program: missing, unreadable, not as the stub had it, or not Rust.

use std::collections::BTreeSet;

use course::{Exercise, Function, HELPERS, Signature, Source, Work, syntax};
use oracle::Line;
use term::text::{WIDTH, counted, nearest, printable};

use crate::build::{CompileFailure, Diagnostic, SignatureError};
use crate::message::{Message, Picture};
use crate::report::{CompileError, Location};

/// Later errors are often echoes of the first.
const MOST_ERRORS_SHOWN: usize = 2;

pub(crate) fn compile_error(
    failure: &CompileFailure,
    exercise: &Exercise,
    work: &Work,
) -> CompileError {
    let path = printable(&work.shown(&exercise.file_name()));
    let first_location = |errors: &[Diagnostic]| {
        errors
            .iter()
            .find_map(Diagnostic::primary_span)
            .map(|span| Location::new(&span.site, work))
    };
    match failure {
        CompileFailure::Missing => Message::new(format!("{path} is missing"))
            .help(format!(
                "if it was renamed or moved, put it back. To start it again, run \
                 `cargo xtask reset {}`",
                exercise.number()
            ))
            .into(),
        CompileFailure::Unreadable(reason) => {
            Message::new(format!("{path} cannot be read: {reason}"))
                .help("open it in a code editor, and save it again as plain text")
                .into()
        }
        CompileFailure::TooHard => Message::new(format!(
            "{path} does not compile: the compiler ran out of time or memory"
        ))
        .help("is there a `const`, a `static` or a macro that never finishes, or is huge?")
        .into(),
        CompileFailure::InHelpers(errors) => {
            let helpers = printable(&work.shown(HELPERS));
            let fact = format!("{helpers} does not compile, and this exercise uses it");
            CompileError {
                messages: vec![compiler_errors(fact, errors, exercise, work)],
                location: first_location(errors),
            }
        }
        CompileFailure::InExercise { signatures, errors } => {
            let mut messages = Vec::new();
            for (function, error) in signatures {
                messages.push(signature_error(*error, function, exercise, work));
            }
            if !errors.is_empty() {
                let fact = format!("{path} does not compile");
                messages.push(compiler_errors(fact, errors, exercise, work));
            }
            CompileError {
                messages,
                location: first_location(errors),
            }
        }
    }
}

fn signature_error(
    error: SignatureError,
    function: &Function,
    exercise: &Exercise,
    work: &Work,
) -> Message {
    let (name, path) = (
        function.name(),
        printable(&work.shown(&exercise.file_name())),
    );
    let message = match error {
        SignatureError::Missing => {
            let defined = syntax::functions(work.exercise.text());
            let other_names = defined
                .iter()
                .map(|definition| definition.name)
                .filter(|other| {
                    exercise
                        .functions
                        .iter()
                        .all(|wanted| wanted.name() != *other)
                });
            let renamed = match nearest(name, other_names) {
                Some(other) => format!("did it become `{}`? If so, ", printable(other)),
                None => String::new(),
            };
            Message::new(format!("{path} has no function named {name}"))
                .help(renamed + "give it the name and signature above, outside any other function")
        }
        SignatureError::Private => Message::new(format!("{name} in {path} is missing its `pub`"))
            .help("without `pub` the tests cannot call it. Start it as above"),
        SignatureError::Changed => {
            Message::new(format!("{name} in {path} has a changed signature")).help(
                "give it the parameters and return type above. If you need others, write a second \
             function and call it from this one",
            )
        }
    };
    message.picture(Picture::Code(as_in_the_stub(&function.signature)))
}

fn as_in_the_stub(signature: &Signature) -> String {
    let on_one_line = format!("pub {signature}");
    if on_one_line.len() + 4 <= WIDTH {
        return on_one_line;
    }
    let parameters = signature.declarations().join(",\n    ");
    format!(
        "pub fn {}(\n    {parameters},\n) -> {}",
        signature.name, signature.returns
    )
}

fn compiler_errors(
    fact: String,
    errors: &[Diagnostic],
    exercise: &Exercise,
    work: &Work,
) -> Message {
    let mut message = Message::new(fact);
    let (shown, hidden) = errors.split_at(errors.len().min(MOST_ERRORS_SHOWN));
    message.quotes = shown.iter().map(|error| error.rendered.clone()).collect();
    if matches!(
        work.used_helpers(),
        Some(Source::Missing | Source::Unreadable(_))
    ) {
        let helpers = printable(&work.shown(HELPERS));
        message = message.note(format!("{helpers} is missing or cannot be read"));
    }
    if !hidden.is_empty() {
        message = message.note(format!("{} not shown", counted(hidden.len(), "more error")));
    }
    let imports: BTreeSet<&str> = errors
        .iter()
        .filter_map(|error| missing_import(error, exercise))
        .collect();
    for import in imports {
        message = message.help(format!(
            "add `{import}` below the file's opening `//!` comment"
        ));
    }
    message.help("start with the first error. The line after `-->` says where it is")
}

/// The `use` line that brings in a name of the course's, if the error is about one.
fn missing_import(error: &Diagnostic, exercise: &Exercise) -> Option<&'static str> {
    if !error.has_code(&["E0412", "E0425", "E0433"]) {
        return None;
    }
    let name = error.highlighted.as_str();
    let is_a_threat_function = Line::ALL.map(Line::name).iter().any(|line| {
        name == format!("has_{line}_threat") || name == format!("has_any_{line}_threat")
    });
    if name == "Board" {
        Some("use queens::Board;")
    } else if is_a_threat_function && !exercise.is_threat() {
        // In a threat exercise, such a name is more likely its own function, misspelt.
        Some("use crate::threats::*;")
    } else {
        None
    }
}
