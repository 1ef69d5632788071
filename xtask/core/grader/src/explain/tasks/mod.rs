//! Tells a call of parts 3 to 5 as its lesson would, and never names a driver.

mod constraints;
mod diagrams;
mod label;
mod search;

use std::ops::Range;

use course::{Function, Kind, Task};
use protocol::{FromValue, Value};

use super::rust_text::{self, Style};
use crate::message::{Message, Picture};

/// One call, with its arguments read.
pub(super) trait Told {
    /// What the student's function was given.
    fn given(&self) -> Vec<Picture>;

    /// The first thing that is wrong with an answer, and a question.
    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message>;

    /// An answer in words, where the driver returns more than the function did.
    fn answer(&self, _: &Value) -> Option<String> {
        None
    }
}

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

fn read<T: FromValue>(value: &Value) -> Option<T> {
    T::from_value(value)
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

/// Numbers as the stubs write a domain.
fn spaced(numbers: &[usize]) -> String {
    if numbers.is_empty() {
        return "(empty)".to_string();
    }
    numbers
        .iter()
        .map(usize::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The indexes of the few rows of a long table that are around `focus`.
fn around(focus: usize, length: usize) -> Range<usize> {
    const MOST_ROWS: usize = 5;
    let end = length.min(MOST_ROWS.max(focus + 2));
    end.saturating_sub(MOST_ROWS)..end
}

fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Picture {
    let rows = [heading.map(String::from)].into_iter().chain(rows);
    Picture::Table(rows.map(Vec::from).collect())
}

/// The first index at which two lists differ, or at which one of them ends.
fn first_difference<T: PartialEq>(these: &[T], those: &[T]) -> usize {
    these
        .iter()
        .zip(those)
        .take_while(|(this, that)| this == that)
        .count()
}
