//! Explains a call of parts 3 to 5 in the words of its lesson. It never names a driver.

mod call;
mod constraints;
mod diagrams;
mod label;
mod search;

use course::{Function, Kind, Task};
use protocol::Value;

use self::call::{TaskCall, read};
use self::constraints::{FirstFail, MiddleFirst, Propagate};
use self::diagrams::{AtMostOne, ForcedCompletion, Position, QueensRules, ViableSquares};
use self::label::Label;
use self::search::SearchCall;
use super::rust_text::{self, Style};

/// `None` if the function is no task, or an instructor has changed its arguments.
pub(super) fn task_call(function: &Function, arguments: &[Value]) -> Option<Box<dyn TaskCall>> {
    let Kind::Task(task) = function.kind else {
        return None;
    };
    let all = Value::Tuple(arguments.to_vec());
    Some(match task {
        Task::Search => {
            let (start, pieces, _stop_at): (_, _, Option<usize>) = read(&all)?;
            Box::new(SearchCall { start, pieces })
        }
        Task::Propagate => {
            let (domains, variable, value) = read(&all)?;
            Box::new(Propagate {
                domains,
                variable,
                value,
            })
        }
        Task::MiddleFirst => Box::new(MiddleFirst {
            items: read(arguments.first()?)?,
        }),
        Task::FirstFail => {
            let (domains, open) = read(&all)?;
            Box::new(FirstFail { domains, open })
        }
        Task::Label => {
            let (domains, open, choice) = read(&all)?;
            Box::new(Label {
                domains,
                open,
                choice,
            })
        }
        Task::AtMostOne => {
            let (line, row) = read(&all)?;
            Box::new(AtMostOne { line, row })
        }
        Task::QueensRules => {
            let (size, shift) = read(&all)?;
            Box::new(QueensRules { size, shift })
        }
        Task::ViableSquares => Box::new(ViableSquares {
            position: Position::new(read(&all)?),
        }),
        Task::ForcedCompletion => Box::new(ForcedCompletion {
            position: Position::new(read(&all)?),
        }),
    })
}

/// A call in brief. A board that is drawn anyway is only named.
pub fn title(function: &Function, arguments: &[Value]) -> String {
    if function.driver.is_some() && task_call(function, arguments).is_some() {
        return format!(
            "{}({})",
            function.name(),
            function.signature.parameter_names().join(", ")
        );
    }
    rust_text::call(function.tested(), arguments, Style::Title)
}

/// An answer to a call, as Rust or, if it is a driver's, in words.
pub fn answer(function: &Function, arguments: &[Value], answer: &Value) -> String {
    let in_words = task_call(function, arguments).and_then(|call| call.describe(answer));
    in_words.unwrap_or_else(|| rust_text::value(answer))
}
