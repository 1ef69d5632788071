//! Tells a call of parts 3 to 5 as its lesson would, and never names a driver.

mod constraints;
mod diagrams;
mod label;
mod search;
mod told;

use course::{Function, Kind, Task};
use protocol::Value;

use self::told::{Told, read};
use super::rust_text::{self, Style};

/// `None` if the function is no task, or an instructor has changed its arguments.
pub(super) fn told(function: &Function, arguments: &[Value]) -> Option<Box<dyn Told>> {
    let Kind::Task(task) = function.kind else {
        return None;
    };
    let all = Value::Tuple(arguments.to_vec());
    let first = arguments.first()?;
    Some(match task {
        Task::Search => Box::new(search::Search(read(&all)?)),
        Task::Propagate => Box::new(constraints::Propagate(read(&all)?)),
        Task::MiddleFirst => Box::new(constraints::MiddleFirst(read(first)?)),
        Task::FirstFail => Box::new(constraints::FirstFail(read(&all)?)),
        Task::Label => Box::new(label::Label(read(&all)?)),
        Task::AtMostOne => Box::new(diagrams::AtMostOne(read(&all)?)),
        Task::QueensRules => Box::new(diagrams::QueensRules(read(&all)?)),
        Task::ViableSquares => Box::new(diagrams::ViableSquares(diagrams::Position::new(read(
            &all,
        )?))),
        Task::ForcedCompletion => Box::new(diagrams::ForcedCompletion(diagrams::Position::new(
            read(&all)?,
        ))),
    })
}

/// A call in brief. A board that is drawn anyway is only named.
pub fn title(function: &Function, arguments: &[Value]) -> String {
    if function.driver.is_some() && told(function, arguments).is_some() {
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
    let in_words = told(function, arguments).and_then(|told| told.answer(answer));
    in_words.unwrap_or_else(|| rust_text::value(answer))
}
