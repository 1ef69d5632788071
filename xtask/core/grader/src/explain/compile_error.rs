//! A file that makes no program: missing, unreadable, not as the stub had it, or not Rust.

use course::{Course, Exercise, Function, HELPERS, Signature, Source, Work, lessons, syntax};
use term::text::{WIDTH, nearest, printable};

use crate::build::{CompileFailure, Diagnostic, SignatureError};
use crate::compile_mistakes::{self, Entry};
use crate::message::{Message, Picture};
use crate::report::{CompileError, Location, NamedMistake};

pub(crate) fn compile_error(
    failure: &CompileFailure,
    course: &Course,
    exercise: &Exercise,
    work: &Work,
) -> CompileError {
    let path = printable(&work.shown(&exercise.file_name()));
    match failure {
        CompileFailure::Missing => Message::new(format!("{path} is missing."))
            .help(format!(
                "If you renamed or moved it, put it back. For a new copy of the file, run \
                 `cargo xtask reset {}`.",
                exercise.number()
            ))
            .into(),
        CompileFailure::Unreadable(reason) => {
            Message::new(format!("{path} cannot be read: {reason}."))
                .help("Open it in a code editor, and save it again as plain text.")
                .into()
        }
        CompileFailure::TooHard => Message::new(format!(
            "{path} does not compile: the compiler ran out of time or memory."
        ))
        .help("Is there a `const`, a `static` or a macro that never finishes, or is huge?")
        .into(),
        CompileFailure::ChangedType(own) => {
            Message::new(format!("The type {} in {path} has been changed.", own.name))
                .picture(Picture::Code(own.text.clone()))
                .help("The tests need this type exactly as above. You may add types of your own.")
                .into()
        }
        CompileFailure::Errors { signatures, errors } => {
            let (in_helpers, own): (Vec<&Diagnostic>, Vec<_>) =
                errors.iter().partition(|error| error.is_in(HELPERS));
            let helpers = printable(&work.shown(HELPERS));
            let groups = [
                (
                    format!("{helpers} does not compile, and this exercise uses it."),
                    in_helpers,
                ),
                (format!("{path} does not compile."), own),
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
                let entry = compile_mistakes::recognise(errors[0], course, exercise, work);
                let message = compiler_errors(fact, &errors, entry, course, work);
                let mistake = entry
                    .and_then(|entry| entry.id.clone())
                    .map(|id| NamedMistake {
                        id,
                        says: message.notes[0].clone(),
                        asks: message.helps.join(" "),
                    });
                explained.messages.push(message);
                let span = errors.iter().find_map(|error| error.primary_span());
                explained.location = explained
                    .location
                    .or(span.map(|span| Location::new(&span.site, work)));
                explained.mistake = explained.mistake.or(mistake);
            }
            explained
        }
    }
}

/// For a file that cannot be taken apart.
pub(crate) fn note_nothing_was_tested(error: &mut CompileError) {
    if let Some(message) = error.messages.first_mut() {
        let note = "Because of this error, no function in the file was tested.";
        message.notes.push(note.to_string());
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
                Some(other) => format!("Did you rename it to `{}`? ", printable(other)),
                None => String::new(),
            };
            Message::new(format!("{path} has no function named {name}.")).help(
                renamed + "Start the function with the line above, outside any other function.",
            )
        }
        SignatureError::Private => Message::new(format!("{name} in {path} is missing its `pub`."))
            .help("Without `pub`, the tests cannot call your function. Start it as above."),
        SignatureError::Changed => Message::new(format!(
            "{name} in {path} has different parameters or a different return type."
        ))
        .help(
            "Start the function with the line above. If you need other parameters, write a \
                 second function and call it from this one.",
        ),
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

/// The first error, with what the kit knows of it. Later errors are often its echoes.
fn compiler_errors(
    fact: String,
    errors: &[&Diagnostic],
    entry: Option<&Entry>,
    course: &Course,
    work: &Work,
) -> Message {
    let first = errors[0];
    let mut message = Message::new(match errors.len() {
        1 => fact,
        count => format!("{fact} This is the first of {count} errors."),
    });
    message.quotes = vec![first.rendered.clone()];
    if let Some(entry) = entry {
        if entry.compilers_help_misleads {
            message.quotes = vec![first.without_suggestions()];
        }
        let filled = |text: &String| text.replace("{name}", &printable(&first.highlighted));
        message.notes.push(filled(&entry.note));
        let lesson = entry
            .lesson
            .as_deref()
            .and_then(|name| lesson_advice(course, name));
        let help: Vec<String> = entry.help.iter().map(filled).chain(lesson).collect();
        if !help.is_empty() {
            message.helps.push(help.join(" "));
        }
    }
    if matches!(
        work.used_helpers(),
        Some(Source::Missing | Source::Unreadable(_))
    ) {
        let helpers = printable(&work.shown(HELPERS));
        message = message.note(format!("{helpers} is missing or cannot be read."));
    }
    message
}

/// `None` if this copy of the course does not have that lesson.
fn lesson_advice(course: &Course, name: &str) -> Option<String> {
    let word = match course.exercises.iter().find(|exercise| exercise.id == name) {
        Some(exercise) => exercise.number().to_string(),
        None => lessons::topic(&course.lessons().ok()?, name).map(|_| name.to_string())?,
    };
    Some(format!("To learn more, run `cargo xtask lesson {word}`."))
}
