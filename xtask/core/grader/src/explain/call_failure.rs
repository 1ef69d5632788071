//! A call that did not return: what happened in its place, in plain words.

use course::{TestLimits, Work};
use term::text::printable;

use crate::message::{Detail, Message};
use crate::run::{CallFailure, PanicKind};

/// Explains what happened to `call`, which is a function's name or a call of it.
pub fn call_failure(call: &str, failure: &CallFailure, work: &Work, limits: TestLimits) -> Message {
    let at = failure
        .site()
        .map(|site| format!(" at {}:{}", printable(&work.shown(&site.file)), site.line));
    let at = at.unwrap_or_default();
    let fact = |what: &str| Message::new(format!("{call} {what}."));
    match failure {
        CallFailure::Todo(_) => fact(&format!("is not finished: it reached the todo!(){at}")),
        CallFailure::Broken(other) => fact(&format!(
            "reached {}, which does not compile",
            printable(other)
        )),
        CallFailure::Panic(words, _) => {
            let mut message = fact(&format!("panicked{at}")).help(meaning(PanicKind::of(words)));
            message.details.push(Detail::Panic(words.clone()));
            message
        }
        CallFailure::Forbidden(other) => fact(&format!(
            "called the ready-made crate::threats::{}",
            printable(other)
        ))
        .note("An exercise may use the threat functions of earlier exercises only.")
        .help(
            "Work the answer out from the board. To call a function of this same \
                 file, use its plain name.",
        ),
        CallFailure::Busy(time) => {
            fact(&format!("was still running after {} s", time.as_secs_f32()))
                .note("Your function may be right but do too much work, or it may never end.")
        }
        CallFailure::Asleep(time) => {
            fact(&format!("was still waiting after {} s", time.as_secs_f32()))
                .help("What is your function waiting for? No exercise needs `sleep`.")
        }
        CallFailure::Printing => fact("kept printing and did not return")
            .help("Does every turn of the loop that prints get closer to its end?"),
        CallFailure::StackOverflow => fact("ran out of stack")
            .note("The stack holds the calls that have not returned yet, and it has limited room.")
            .help("What is the base case, where your function returns without calling itself?"),
        CallFailure::Memory => fact(&format!("used more than {} MB of memory", limits.megabytes))
            .help("Which list in your code grows too much? What should stop it?"),
        CallFailure::Exit(status) => {
            fact(&format!("ended the whole program, with status {status}"))
                .help("`process::exit` leaves no answer to check. Return the answer instead.")
        }
        CallFailure::Abort => fact("aborted or crashed the whole program").help(
            "`process::abort` does that, and so can `unsafe` code. No exercise needs \
                 either.",
        ),
        CallFailure::Input => fact("read from standard input")
            .help("Nobody types during a test. All that your function needs is in its parameters."),
        CallFailure::Process => fact("started another program")
            .help("An exercise may use threads, but not `process::Command`."),
        CallFailure::Oversized => fact("gave an answer that is too large to read")
            .help("No right answer comes near that size. How large is yours for this call?"),
    }
}

/// What a panic means, and the question that it raises.
fn meaning(kind: PanicKind) -> &'static str {
    match kind {
        PanicKind::BelowZero => {
            "A subtraction gave a number that is too low for its type: a `usize` \
             cannot go below 0. When is the left side smaller than the right?"
        }
        PanicKind::Wrapped => {
            "A negative number becomes a huge one when it is converted to `usize`. \
             Which of your numbers went below 0?"
        }
        PanicKind::OffTheBoard => {
            "The last row and column of a board of size n are n - 1. How did this \
             number get larger than that?"
        }
        PanicKind::UnwrappedNone => {
            "`unwrap` takes the value out of a `Some`, but this was `None`. What \
             should happen when there is no value?"
        }
        PanicKind::OutOfBounds => {
            "A list of length n has the indexes 0 to n - 1. Is the list too short, or \
             the index too large?"
        }
        PanicKind::Removal => {
            "A list's `remove` takes an index, not the value to take out. Which of \
             the two does this line give it?"
        }
        PanicKind::TooLarge => {
            "A number got too large for its type. Should it ever get that large?"
        }
        PanicKind::Other => {
            "A panic stops your function before it can answer. What must be true for \
             this line to work?"
        }
    }
}
