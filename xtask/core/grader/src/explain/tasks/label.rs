//! Exercise 14: the values that `label` tried, and what it returned.

use protocol::Value;
use term::text::counted;

use super::call::{TaskCall, around, first_difference, read, spaced, table};
use crate::message::{Message, Picture};

pub(super) struct Label {
    pub(super) domains: Vec<Vec<usize>>,
    pub(super) open: Vec<usize>,
    /// Which open variable `choose` picks, such as "first".
    pub(super) choice: String,
}

/// A call of `propagate`: the variable and the value.
type Try = (usize, usize);
type Answer = (Option<Vec<usize>>, Vec<Try>);

impl Label {
    fn setting(&self) -> String {
        let Label {
            domains,
            open,
            choice,
        } = self;
        let chosen = match choice.as_str() {
            "varies" => "an open variable that depends on the domains".to_string(),
            place => format!("the {place} open variable"),
        };
        format!(
            "This call has {}, {} of them open. `choose` picks {chosen}.",
            counted(domains.len(), "variable"),
            open.len()
        )
    }
}

impl TaskCall for Label {
    fn given(&self) -> Vec<Picture> {
        let Label { domains, open, .. } = self;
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

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let ((solution, should_try), (returned, tried)): (Answer, Answer) =
            (read(right)?, read(actual)?);
        if tried == should_try {
            let fact = format!(
                "label tried the right values, but returned {returned:?}, not {solution:?}."
            );
            let mut message = Message::new(fact)
                .note(self.setting())
                .help("What does your function return when no variable is open?");
            message.pictures = self.given();
            return Some(message);
        }
        let index = first_difference(&should_try, &tried);
        let (fact, help) = match (tried.get(index), should_try.get(index)) {
            (None, next) => (
                format!(
                    "stopped after {} of `propagate`. The next should be {}",
                    counted(index, "call"),
                    takes(next)
                ),
                "When a value leads to no solution, what does your loop do next?",
            ),
            (extra, None) => (
                format!(
                    "tried {} after the search should have stopped",
                    takes(extra)
                ),
                "What stops your search when a solution is found?",
            ),
            (Some(yours), Some(next)) => {
                let help = if yours.0 == next.0 {
                    "From which domain does your loop take the values, and in which order?"
                } else {
                    "Which domains and which open list does your code give to `choose` here?"
                };
                (
                    format!(
                        "tried {}, but should try {}",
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
            Message::new(format!("label {fact}."))
                .picture(table(["call of propagate", "yours", "right"], rows))
                .note(self.setting())
                .help(help),
        )
    }

    fn describe(&self, answer: &Value) -> Option<String> {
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
