//! Exercise 14: the values that `label` tried, and what it returned.

use protocol::Value;
use term::text::counted;

use super::told::{Told, around, first_difference, read, spaced, table};
use crate::message::{Message, Picture};

/// The domains, the open variables, and how `choose` chooses.
pub(super) struct Label(pub(super) (Vec<Vec<usize>>, Vec<usize>, String));

/// A call of `propagate`: the variable and the value.
type Try = (usize, usize);
type Answer = (Option<Vec<usize>>, Vec<Try>);

impl Label {
    fn setting(&self) -> String {
        let (domains, open, choice) = &self.0;
        let chosen = match choice.as_str() {
            "varies" => "an open variable that depends on the domains".to_string(),
            place => format!("the {place} open variable"),
        };
        format!(
            "it had {}, {} of them open, and `choose` names {chosen}",
            counted(domains.len(), "variable"),
            open.len()
        )
    }
}

impl Told for Label {
    fn given(&self) -> Vec<Picture> {
        let (domains, open, _) = &self.0;
        let rows = around(0, domains.len()).map(|variable| {
            let state = if open.contains(&variable) {
                "yes"
            } else {
                "no"
            };
            [
                variable.to_string(),
                state.to_string(),
                spaced(&domains[variable]),
            ]
        });
        vec![table(["variable", "open", "domain"], rows)]
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
        let ((solution, should_try), (returned, tried)): (Answer, Answer) =
            (read(right)?, read(actual)?);
        if tried == should_try {
            let mut message = Message::new(format!("label tried the right values, but returned {returned:?}, not {solution:?}"))
                .note(self.setting())
                .help("what does it return when no variable is open, and how does that get back through each call?");
            message.pictures = self.given();
            return Some(message);
        }
        let index = first_difference(&should_try, &tried);
        let (fact, help) = match (tried.get(index), should_try.get(index)) {
            (None, next) => (
                format!(
                    "stopped after {} of `propagate`, before it tried {}",
                    counted(index, "call"),
                    takes(next)
                ),
                "when a value fails, at once or further down, what does your loop do next? Is every value handed to `propagate`?",
            ),
            (extra, None) => (
                format!("went on to try {}, when the search was over", takes(extra)),
                "once a solution is found, or no variable is open, what stops the search?",
            ),
            (Some(yours), Some(next)) => {
                let help = if yours.0 == next.0 {
                    "from which domains does it take the values, and in which order?"
                } else {
                    "which domains and which open list does `choose` get here? What should happen after the call before?"
                };
                (
                    format!(
                        "tried {}, where {} comes next",
                        takes(Some(yours)),
                        takes(Some(next))
                    ),
                    help,
                )
            }
        };
        let rows = around(index, index + 1).map(|call| {
            [
                (call + 1).to_string(),
                takes(tried.get(call)),
                takes(should_try.get(call)),
            ]
        });
        Some(
            Message::new(format!("label {fact}"))
                .picture(table(["call of propagate", "yours", "right"], rows))
                .note(self.setting())
                .help(help),
        )
    }

    fn answer(&self, answer: &Value) -> Option<String> {
        let (solution, tried): Answer = read(answer)?;
        Some(format!(
            "{solution:?}, after {} of `propagate`",
            counted(tried.len(), "call")
        ))
    }
}

fn takes(call: Option<&Try>) -> String {
    call.map_or("-".to_string(), |(variable, value)| {
        format!("variable {variable} = {value}")
    })
}
