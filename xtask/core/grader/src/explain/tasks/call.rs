//! What each task says of a call, and the pieces that the tasks share.

use std::ops::Range;

use protocol::{FromValue, Value};

use crate::message::{Message, Picture};

/// One call of a task's function, with its arguments.
pub(crate) trait TaskCall {
    /// What the student's function was given.
    fn given(&self) -> Vec<Picture>;

    /// The first thing that is wrong with an answer, and a question.
    fn explain(&self, right: &Value, actual: &Value) -> Option<Message>;

    /// An answer in words, where the driver returns more than the function did.
    fn describe(&self, _answer: &Value) -> Option<String> {
        None
    }
}

pub(super) fn read<T: FromValue>(value: &Value) -> Option<T> {
    T::from_value(value)
}

/// Numbers as the stubs write a domain.
pub(super) fn spaced(numbers: &[usize]) -> String {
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
pub(super) fn around(focus: usize, length: usize) -> Range<usize> {
    const MAX_ROWS: usize = 5;
    let end = length.min(MAX_ROWS.max(focus + 2));
    end.saturating_sub(MAX_ROWS)..end
}

pub(super) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Picture {
    let rows = [heading.map(String::from)].into_iter().chain(rows);
    Picture::Table(rows.map(Vec::from).collect())
}

/// The first index at which two lists differ, or at which one of them ends.
pub(super) fn first_difference<T: PartialEq>(these: &[T], those: &[T]) -> usize {
    these
        .iter()
        .zip(those)
        .take_while(|(this, that)| this == that)
        .count()
}
