//! Finds a line that no recording shows, by making the failing call in an edited copy.
//!
//! Each edit keeps every line where it is, and makes the copy panic at the line that is
//! wanted. It costs a build, so it is made only for a hang or for a panic in a helper.

use anyhow::Result;
use course::syntax::{self, Token};
use course::{Exercise, Function, Work};
use protocol::{Mode, Site};
use supervisor::Cancel;

use super::fact::Fact;
use super::source::Suspects;
use crate::fact_kind::FactKind;
use crate::run::{CallFailure, FailingCall, Program, RERUN_TIME};

const ENDLESS_TURNS: usize = 10_000;
/// A loop in a recursion may end each time, and still be entered without end.
const ENDLESS_TURNS_IN_ALL: usize = 200_000;
/// Starts the message of a panic that is ours.
const MARK: &str = "probe: ";

/// The line that called a helper which panicked, or the loop that does not end.
pub(crate) fn probe(
    program: &Program,
    function: &Function,
    call: &FailingCall,
    cancel: &Cancel,
) -> Result<Option<Fact>> {
    let (exercise, work) = (program.recipe().exercise, program.recipe().work);
    let panic_in = |edited: &Work| -> Result<Option<(String, Site)>> {
        let Some(copy) = program.rebuilt(edited, cancel)? else {
            return Ok(None);
        };
        Ok(
            match copy
                .call(function, &call.arguments, Mode::Quiet, RERUN_TIME, cancel)?
                .result
            {
                Err(CallFailure::Panic(message, Some(site))) => Some((message, site)),
                _ => None,
            },
        )
    };
    match &call.result {
        Err(CallFailure::Panic(message, Some(site))) => {
            let suspects = Suspects::new(exercise, work, function, &[]);
            let Some(helper) = suspects
                .function_at(site)
                .filter(|helper| helper.name != function.name())
            else {
                return Ok(None);
            };
            let attribute = vec![(helper.start, "#[track_caller] ".to_string())];
            let text = syntax::with_insertions(work.text_of(&site.file), attribute);
            let moved = panic_in(&work.with_text(&site.file, text))?
                .filter(|(again, caller)| again == message && caller != site);
            Ok(moved.map(|(_, caller)| {
                let says = format!(
                    "the panic is in `{}`, which was called from this line",
                    helper.name
                );
                Fact::new(FactKind::Caller, says, "").at(&caller)
            }))
        }
        Err(_) if call.is_endless() => {
            let edited = with_all_loops_counted(exercise, work, ENDLESS_TURNS_IN_ALL);
            Ok(panic_in(&edited)?.and_then(|(message, site)| loop_fact(&message, &site)))
        }
        _ => Ok(None),
    }
}

fn loop_fact(panic: &str, site: &Site) -> Option<Fact> {
    let says = format!("this loop went round {}", panic.strip_prefix(MARK)?);
    let asks = "what should bring it to an end? For this call, does that happen, on every path through it?";
    Some(Fact::new(FactKind::Loops, says, asks).at(site))
}

fn with_all_loops_counted(exercise: &Exercise, work: &Work, most_in_all: usize) -> Work {
    let mut edited = work.clone();
    for name in work.file_names(exercise) {
        edited = edited.with_text(&name, with_counted_loops(work.text_of(&name), most_in_all));
    }
    edited
}

/// Each loop in a block of its own, with a counter that panics at the loop's first line.
fn with_counted_loops(source: &str, most_in_all: usize) -> String {
    let tokens = syntax::tokens(source);
    let mut insertions = Vec::new();
    for (index, token) in tokens.iter().enumerate().skip(2) {
        let before = tokens[index - 1].text;
        let is_loop = ["while", "loop"].contains(&token.text);
        if is_loop
            && let Some(open) = body_start(&tokens, index)
            && let Some(close) = tokens[open].closed_by
        {
            let has_label = before == ":" && tokens[index - 2].text.starts_with('\'');
            let first = if has_label { tokens[index - 2] } else { *token };
            let counter = format!(
                "{{ let mut turns__ = 0; let mut count__ = || {{ \
                 use ::std::sync::atomic::{{AtomicUsize, Ordering}}; \
                 static IN_ALL: AtomicUsize = AtomicUsize::new(0); turns__ += 1; \
                 assert!(turns__ <= {ENDLESS_TURNS}, \"{MARK}{ENDLESS_TURNS} times without ending\"); \
                 assert!(IN_ALL.fetch_add(1, Ordering::Relaxed) < {most_in_all}, \
                 \"{MARK}{most_in_all} times in all\") }}; "
            );
            insertions.push((first.start, counter));
            insertions.push((tokens[open].end(), " count__(); ".to_string()));
            insertions.push((tokens[close].end(), " }".to_string()));
        }
    }
    syntax::with_insertions(source, insertions)
}

/// The first `{` after a loop's keyword that is in no other bracket.
fn body_start(tokens: &[Token], mut index: usize) -> Option<usize> {
    loop {
        match tokens.get(index)?.text {
            "{" => return Some(index),
            "(" | "[" => index = tokens[index].closed_by?,
            _ => index += 1,
        }
    }
}
