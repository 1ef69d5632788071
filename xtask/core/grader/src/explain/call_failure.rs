//! A call that did not return: what happened in its place, in plain words.

use course::{TestLimits, Work};
use term::text::printable;

use super::panic::translation;
use crate::message::{Detail, Message};
use crate::run::{CallFailure, PanicKind};

/// Explains what happened to a call of the function `name`.
pub fn call_failure(name: &str, failure: &CallFailure, work: &Work, limits: TestLimits) -> Message {
    let at = failure
        .site()
        .map(|site| format!(" at {}:{}", printable(&work.shown(&site.file)), site.line));
    let at = at.unwrap_or_default();
    let fact = |what: &str| Message::new(format!("{name} {what}"));
    match failure {
        CallFailure::Todo(_) => fact(&format!("is not finished: it reached the todo!(){at}")),
        CallFailure::Broken(other) => fact(&format!("reached {}, which does not compile", printable(other))),
        CallFailure::Panic(words, _) => {
            let (note, help) = translation(PanicKind::of(words));
            let mut message = fact(&format!("panicked{at}")).note(note).help(help);
            message.details.push(Detail::Panic(words.clone()));
            message
        }
        CallFailure::Forbidden(other) => {
            fact(&format!("called the ready-made crate::threats::{}", printable(other)))
                .note("an exercise may use the threat functions of earlier exercises, but not those of its own or of later ones")
                .help("work the answer out from the board. To call a function of this same file, use its plain name")
        }
        CallFailure::Busy(time) => fact(&format!("was still running after {} s", time.as_secs_f32()))
            .note("it may be right but do too much work, or it may be in a loop that never ends")
            .help("does every turn of each loop get closer to its end?"),
        CallFailure::Asleep(time) => fact(&format!("was still asleep or waiting after {} s", time.as_secs_f32()))
            .note("nothing here needs to sleep, or to wait for a lock or a message")
            .help("what is it waiting for, and will that ever come?"),
        CallFailure::Printing => fact("kept printing and did not return")
            .note("prints are welcome, but these went on until its time was up")
            .help("does every turn of the loop that prints get closer to its end?"),
        CallFailure::StackOverflow => fact("ran out of stack")
            .note("that happens when a recursion never ends: each call makes another")
            .help("what is the base case, where it returns without calling itself? Does every call get closer to it?"),
        CallFailure::Memory => fact(&format!("used more than {} MB of memory", limits.megabytes))
            .note("that usually comes from a list that grows in a loop that never ends")
            .help("what do you add to, and what makes the adding stop?"),
        CallFailure::Exit(status) => fact(&format!("ended the whole program, with status {status}"))
            .note("`process::exit` leaves no answer to check")
            .help("give the answer with `return`, or as the function's last expression"),
        CallFailure::Abort => fact("aborted or crashed the whole program")
            .note("`process::abort` does that, and so can `unsafe` code")
            .help("no exercise needs either. Give the answer by returning it"),
        CallFailure::Input => fact("read from standard input")
            .note("nobody types during a test. All that it needs is in its parameters")
            .help("remove the read from `stdin`"),
        CallFailure::Process => fact("started another program")
            .note("an exercise may use threads, but not `process::Command`")
            .help("work the answer out in the function itself"),
        CallFailure::Oversized => fact("gave an answer that is too large to read")
            .note("no right answer comes near that size")
            .help("how large is what it returns for this call?"),
    }
}
