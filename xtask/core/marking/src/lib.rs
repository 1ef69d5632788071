//! Compares a student's answers with the answer key.
//!
//! A sweep has up to a few hundred thousand calls, so this crate, unlike the rest
//! of the grader, is always compiled with optimisation. It does no I/O.

use oracle::{Flaw, Line, Square, fnv1a};
use protocol::{Calls, Expected, Reader, Reply, Test, Value};

/// A call that got a wrong answer.
#[derive(Clone, Debug)]
pub struct WrongAnswer {
    /// What the function was given.
    pub arguments: Vec<Value>,
    /// What it should have returned.
    pub expected: Expected,
    /// What it returned.
    pub actual: Value,
}

/// How one test went.
#[derive(Debug, Default)]
pub struct Marked {
    /// How many calls returned, rightly or not.
    pub answered: usize,
    /// The wrong answer that is simplest to look at.
    pub smallest: Option<WrongAnswer>,
    /// Equal for two programs when they go wrong on the same calls in the same way.
    pub digest: u32,
    /// What came in the place of the next answer, if the answers stopped early.
    pub instead: Option<Reply>,
    /// The answers stopped at bytes that could not be read.
    pub garbled: bool,
}

/// Marks `replies`.
pub fn mark(test: &Test, replies: &[u8]) -> Marked {
    // A right answer to a sweep has the key's own bytes, and needs no reading.
    if replies == test.expected && test.count_booleans().is_some() {
        return Marked {
            answered: test.length,
            ..Marked::default()
        };
    }
    let mut replies = Reader::new(replies);
    let mut marked = Marked::default();
    let mut smallest = None;
    let mut symptoms = Vec::new();
    test.for_each_call(&mut |arguments, expected| {
        let is_silent = replies.is_empty();
        let actual = match Reply::take(&mut replies) {
            Some(Reply::Answer(actual)) => actual,
            other => {
                marked.garbled = other.is_none() && !is_silent;
                marked.instead = other;
                return false;
            }
        };
        if !expected.accepts(&actual) {
            symptoms.extend((marked.answered as u32).to_le_bytes());
            put_symptom(&mut symptoms, &expected, &actual);
            let difficulty = difficulty(arguments);
            if smallest.is_none_or(|least| difficulty < least) {
                smallest = Some(difficulty);
                let arguments = arguments.to_vec();
                marked.smallest = Some(WrongAnswer {
                    arguments,
                    expected,
                    actual,
                });
            }
        }
        marked.answered += 1;
        true
    });
    marked.digest = fnv1a(&symptoms);
    marked
}

/// The square that a call to a threat function asks about, if it asks about one line.
pub fn asked_square(line: Line, arguments: &[Value]) -> Option<Square> {
    let first = arguments.get(1)?.number()?;
    match line {
        Line::Row => Some((first, 0)),
        Line::Column => Some((0, first)),
        _ => Some((first, arguments.get(2)?.number()?)),
    }
}

/// The size of a call: that of its board, its number, its list or its text.
pub fn size(arguments: &[Value]) -> usize {
    match arguments.first() {
        Some(Value::Board(board)) => board.size(),
        Some(Value::Number(size)) => *size as usize,
        Some(Value::List(items)) => items.len(),
        Some(Value::Signed(number)) => number.unsigned_abs() as usize,
        Some(Value::Text(text)) => text.len(),
        _ => 0,
    }
}

/// Orders calls from simple to hard: by size, then by the number of pieces.
pub fn difficulty(arguments: &[Value]) -> (usize, usize) {
    let pieces = match arguments.first() {
        Some(Value::Board(board)) => board.pieces().count(),
        _ => 0,
    };
    (size(arguments), pieces)
}

/// The arguments and expected answer of one call of a test.
pub fn call_at(test: &Test, index: usize) -> Option<(Vec<Value>, Expected)> {
    let (mut seen, mut found) = (0, None);
    test.for_each_call(&mut |arguments, expected| {
        if seen == index {
            found = Some((arguments.to_vec(), expected));
        }
        seen += 1;
        found.is_none()
    });
    found
}

/// Up to `count` calls of a test, starting at index `first`.
pub fn calls_from(test: &Test, first: usize, count: usize) -> Calls {
    let (mut seen, mut calls) = (0, Calls::default());
    test.for_each_call(&mut |arguments, _| {
        if seen >= first {
            calls.push(arguments.to_vec());
        }
        seen += 1;
        seen < first + count
    });
    calls
}

/// A wrong answer as far as it tells mistakes apart. Which board a solver returns
/// depends on its style, so of a board only what is wrong with it counts.
///
/// These bytes are a stored format: fingerprints hash them.
fn put_symptom(out: &mut Vec<u8>, expected: &Expected, actual: &Value) {
    match (expected, actual.board()) {
        (Expected::Placement(wanted), Some(board)) => {
            out.extend(wanted.flaws(board).into_iter().map(|flaw| match flaw {
                Flaw::Size(_) => b's',
                Flaw::Pieces(0) => b'0',
                Flaw::Pieces(count) if count + 1 == wanted.size => b'1',
                Flaw::Pieces(count) if count < wanted.size => b'<',
                Flaw::Pieces(_) => b'>',
                Flaw::Attack(Line::Row, _) => b'-',
                Flaw::Attack(Line::Column, _) => b'|',
                Flaw::Attack(Line::Diagonal, _) => b'\\',
                Flaw::Attack(Line::Antidiagonal, _) => b'/',
            }));
        }
        (Expected::Exactly(Value::Option(None)), Some(_)) => out.push(b'b'),
        _ => actual.put(out),
    }
}

#[cfg(test)]
mod tests;
