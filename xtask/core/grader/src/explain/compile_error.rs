//! A file that makes no program: missing, unreadable, not as the stub had it, or not Rust.

use course::{Course, Exercise, Function, HELPERS, Signature, Source, Work, syntax};
use term::text::{WIDTH, nearest, printable};

use crate::build::{CompileFailure, Diagnostic, SignatureError};
use crate::compile_mistakes::{self, Advice};
use crate::message::{Message, Picture};
use crate::report::{CompileError, Location, NamedMistake};

/// Later errors are often echoes of the first.
const MOST_ERRORS_SHOWN: usize = 2;

pub(crate) fn compile_error(
    failure: &CompileFailure,
    course: &Course,
    exercise: &Exercise,
    work: &Work,
) -> CompileError {
    let path = printable(&work.shown(&exercise.file_name()));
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
        CompileFailure::ChangedType(own) => Message::new(format!("{} in {path} is not as the stub had it", own.name))
            .picture(Picture::Code(own.text.clone()))
            .help("the tests need it as above, with each `pub`. For anything else, add a type of your own")
            .into(),
        CompileFailure::Errors { signatures, errors } => {
            let (in_helpers, own): (Vec<&Diagnostic>, Vec<_>) =
                errors.iter().partition(|error| error.is_in(HELPERS));
            let helpers = printable(&work.shown(HELPERS));
            let groups = [
                (
                    format!("{helpers} does not compile, and this exercise uses it. Fix that file"),
                    in_helpers,
                ),
                (format!("{path} does not compile"), own),
            ];
            let mut explained = CompileError {
                messages: Vec::new(),
                location: None,
                mistake: None,
            };
            for (function, error) in signatures {
                explained
                    .messages
                    .push(signature_error(*error, function, exercise, work));
            }
            for (fact, errors) in groups.into_iter().filter(|(_, errors)| !errors.is_empty()) {
                let recognised = compile_mistakes::recognise(errors[0], course, exercise, work);
                explained.messages.push(compiler_errors(
                    fact,
                    &errors,
                    recognised.as_ref().map(|(_, advice)| advice),
                    work,
                ));
                let span = errors.iter().find_map(|error| error.primary_span());
                explained.location = explained
                    .location
                    .or(span.map(|span| Location::new(&span.site, work)));
                let mistake = recognised.map(|(id, advice)| NamedMistake {
                    id: id.to_string(),
                    says: advice.note,
                    asks: advice.help,
                });
                explained.mistake = explained.mistake.or(mistake);
            }
            explained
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

/// The first error with what the kit knows of it, or else the first few as rustc gives them.
fn compiler_errors(
    fact: String,
    errors: &[&Diagnostic],
    advice: Option<&Advice>,
    work: &Work,
) -> Message {
    let mut message = Message::new(fact);
    if let Some(advice) = advice {
        message.quotes = vec![errors[0].without_suggestions()];
        message = message
            .note(printable(&advice.note))
            .help(printable(&advice.help));
    } else {
        message.quotes = errors
            .iter()
            .take(MOST_ERRORS_SHOWN)
            .map(|error| error.rendered.clone())
            .collect();
    }
    if matches!(
        work.used_helpers(),
        Some(Source::Missing | Source::Unreadable(_))
    ) {
        let helpers = printable(&work.shown(HELPERS));
        message = message.note(format!("{helpers} is missing or cannot be read"));
    }
    if errors.len() > 1 {
        message = message.note(format!("this is the first of {} errors", errors.len()));
    }
    message
}
