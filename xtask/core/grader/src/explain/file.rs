//! A file that makes no program: missing, unreadable, or not as the stub had it.

use course::{Exercise, Function, HELPERS, Source, Work, nearest};

use super::Message;
use super::text::{WIDTH, counted, printable};

/// How a function departs from its stub.
#[derive(Clone, Copy)]
pub(crate) enum Breach {
    Missing,
    Private,
    Signature,
}

fn path(work: &Work, file_name: &str) -> String {
    printable(&work.shown(file_name))
}

/// Why the exercise's file cannot even be given to the compiler.
pub(crate) fn unusable(exercise: &Exercise, work: &Work) -> Option<String> {
    let path = path(work, &exercise.file_name());
    let message = match &work.exercise {
        Source::Text(_) => return None,
        Source::Missing => Message::new(format!("{path} is missing")).help(format!(
            "if it was renamed or moved, put it back. To start it again, run \
             `cargo xtask reset {}`",
            exercise.number()
        )),
        Source::Unreadable(reason) => Message::new(format!("{path} cannot be read: {reason}"))
            .help("open it in a code editor, and save it again as plain text"),
    };
    Some(message.to_string())
}

pub(crate) fn too_hard(exercise: &Exercise, work: &Work) -> String {
    let path = path(work, &exercise.file_name());
    Message::new(format!(
        "{path} does not compile: the compiler ran out of time or memory"
    ))
    .help("is there a `const`, a `static` or a macro that never finishes, or is huge?")
    .to_string()
}

pub(crate) fn breach(
    breach: Breach,
    function: &Function,
    exercise: &Exercise,
    work: &Work,
) -> String {
    let (name, path) = (function.name(), path(work, &exercise.file_name()));
    let message = match breach {
        Breach::Missing => {
            let is_expected = |other: &&str| exercise.functions.iter().any(|f| f.name() == *other);
            let after_fn = work.exercise.text().split("fn ").skip(1);
            let names = after_fn.filter_map(|rest| rest.split(['(', '<']).next());
            let names = names.filter(|other| !is_expected(other) && !other.contains(char::is_whitespace));
            let renamed = match nearest(name, names) {
                Some(other) => format!("did it become `{}`? If so, ", printable(other)),
                None => String::new(),
            };
            Message::new(format!("{path} has no function named {name}"))
                .help(renamed + "give it the name and signature above, outside any other function")
        }
        Breach::Private => Message::new(format!("{name} in {path} is missing its `pub`"))
            .help("without `pub` the tests cannot call it. Start it as above"),
        Breach::Signature => Message::new(format!("{name} in {path} has a changed signature"))
            .help("give it the parameters and return type above. If you need others, write a second function and call it from this one"),
    };
    let signature = &function.signature;
    let mut wanted = format!("pub {signature}");
    if wanted.len() + 4 > WIDTH {
        let parameters = signature.declarations().join(",\n    ");
        wanted = format!(
            "pub fn {name}(\n    {parameters},\n) -> {}",
            signature.returns
        );
    }
    message.picture(wanted).to_string()
}

pub(crate) fn does_not_compile(exercise: &Exercise, work: &Work, blames_helpers: bool) -> String {
    let fact = match blames_helpers {
        true => format!(
            "{} does not compile, and this exercise uses it",
            path(work, HELPERS)
        ),
        false => format!("{} does not compile", path(work, &exercise.file_name())),
    };
    Message::new(fact).to_string()
}

/// What follows the compiler's own words.
pub(crate) fn advice_on_errors(
    hidden: usize,
    without_helpers: Option<&Work>,
    imports: &[&str],
) -> String {
    let mut message = Message::default();
    if let Some(work) = without_helpers {
        message = message.note(format!(
            "{} is missing or cannot be read",
            path(work, HELPERS)
        ));
    }
    if hidden > 0 {
        message = message.note(format!("{} not shown", counted(hidden, "more error")));
    }
    for import in imports {
        message = message.help(format!(
            "add `{import}` below the file's opening `//!` comment"
        ));
    }
    let help = "start with the first error. The line after `-->` says where it is";
    message.help(help).to_string()
}
