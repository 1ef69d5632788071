//! Explains a call of parts 3 to 5 in the words of its lesson. It never names a driver.

mod constraints;
mod diagrams;
mod label;
mod search;

use std::ops::Range;

use course::{Function, Kind, Task};
use protocol::{FromValue, Value};

use self::constraints::{FirstFail, MiddleFirst, Propagate};
use self::diagrams::{AtMostOne, ForcedCompletion, Position, QueensRules, ViableSquares};
use self::label::Label;
use self::search::Search;
use super::rust_text::{self, Style};
use crate::message::{Message, Picture};

/// One call of a task's function, with its arguments.
pub(super) trait TaskCall {
    /// What the student's function was given.
    fn given(&self) -> Vec<Picture>;

    /// The first thing that is wrong with an answer, and a question.
    fn explain(&self, right: &Value, actual: &Value) -> Option<Message>;

    /// An answer in words, where the driver returns more than the function did.
    fn describe(&self, _answer: &Value) -> Option<String> {
        None
    }
}

/// `None` if the function is no task, or an instructor has changed its arguments.
pub(super) fn task_call(function: &Function, arguments: &[Value]) -> Option<Box<dyn TaskCall>> {
    let Kind::Task(task) = function.kind else {
        return None;
    };
    let all = Value::Tuple(arguments.to_vec());
    Some(match task {
        Task::Search => {
            let (start, pieces, _stop_at): (_, _, Option<usize>) = read(&all)?;
            Box::new(Search { start, pieces })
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
        Task::ViableSquares => Box::new(ViableSquares(Position::new(read(&all)?))),
        Task::ForcedCompletion => Box::new(ForcedCompletion(Position::new(read(&all)?))),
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

fn read<T: FromValue>(value: &Value) -> Option<T> {
    T::from_value(value)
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
