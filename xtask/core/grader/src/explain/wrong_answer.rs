//! A wrong answer: what was said, what is right, and why.

use course::Function;
use marking::asked_square;
use oracle::{AnyPlacement, Square};
use protocol::{Expected, Value};
use queens::Board;
use term::text::{counted, shortened};

use super::flaw::first_flaw;
use super::rust_text::{self, Style};
use super::tasks;
use crate::finding::words::{a_line, line_through};
use crate::message::{MarkedLine, Marks, Message, Picture};

/// Explains why `actual` is not the answer to this call.
pub(super) fn wrong_answer(
    function: &Function,
    arguments: &[Value],
    expected: &Expected,
    actual: &Value,
) -> Message {
    if let Expected::Exactly(right) = expected
        && let Some(message) =
            tasks::task_call(function, arguments).and_then(|call| call.explain(right, actual))
    {
        return message;
    }
    let name = function.name();
    let board = arguments.iter().find_map(Value::board);
    let size = arguments.first().and_then(Value::number);
    let call = rust_text::call(function.tested(), arguments, Style::Title);
    match (function.kind.line().zip(board), expected, actual) {
        (Some((line, _)), _, &Value::Bool(said)) => {
            let place = asked_square(line, arguments).map_or("this board".to_string(), |square| {
                line_through(line, square)
            });
            let fact = match (said, asked_square(line, arguments)) {
                (true, Some(_)) => format!("{call} returned true, but {place} has no threat."),
                (true, None) => {
                    format!("{call} returned true, but no {} has a threat.", line.name())
                }
                (false, _) => format!("{call} returned false, but {place} has a threat."),
            };
            let mut message = Message::new(fact);
            message.pictures.extend(given_board(function, arguments));
            message
        }
        (_, Expected::Placement(wanted), _) => placement(&call, *wanted, actual.board()),
        (_, Expected::Exactly(Value::Option(None)), Value::Option(Some(_)))
            if size.is_some() && actual.board().is_some() =>
        {
            let (size, board) = size.zip(actual.board()).expect("checked by the guard");
            let (_, marks, caption) =
                first_flaw(AnyPlacement::of_queens(size), board).unwrap_or_default();
            Message::new(format!(
                "{call} returned a board, but there is no placement. The right answer is None."
            ))
            .picture(Picture::board(board, marks, caption))
        }
        (_, Expected::Exactly(Value::Number(right)), Value::Number(said)) if size.is_some() => {
            Message::new(format!(
                "{call} returned {said}. The right answer is {right}."
            ))
        }
        (_, Expected::Exactly(right), _) => {
            let mut message = Message::new(format!("{name} gave a wrong answer."));
            message.pictures.extend(given_board(function, arguments));
            message.pictures.extend(odd_board(right, actual));
            message.notes.extend(function.driver_note.clone());
            message.notes.extend(difference(right, actual));
            message
        }
    }
}

/// What a call was given, in pictures.
pub fn given(function: &Function, arguments: &[Value]) -> Vec<Picture> {
    match tasks::task_call(function, arguments) {
        Some(call) => call.given(),
        None => given_board(function, arguments).into_iter().collect(),
    }
}

/// The board of a call, if it has one. For a threat function, the line that
/// decides the answer is marked, and a caption says why.
fn given_board(function: &Function, arguments: &[Value]) -> Option<Picture> {
    let board = arguments.iter().find_map(Value::board)?;
    let Some(line) = function.kind.line() else {
        return Some(Picture::board(
            board,
            Marks::default(),
            "the board in this call",
        ));
    };
    let asked = asked_square(line, arguments);
    let pair = line.attacking_pair(board, asked);
    let through = asked.or(pair.map(|[first, _]| first));
    let is_on_line = |piece: &Square| through.is_some_and(|square| line.joins(square, *piece));
    let caption = match (pair, asked, board.pieces().filter(is_on_line).count()) {
        (Some(_), _, many @ 3..) => format!("{many} pieces share {}", a_line(line)),
        (Some([a, b]), ..) => format!("{a:?} and {b:?} share {}", a_line(line)),
        (None, Some(_), 0) => format!("that {} holds no piece", line.name()),
        (None, Some(_), _) => format!("that {} holds only one piece", line.name()),
        (None, None, _) => format!("no two pieces share {}", a_line(line)),
    };
    let marks = Marks {
        line: through.map(|through| MarkedLine {
            direction: line,
            through,
        }),
        asked: if arguments.len() > 2 { asked } else { None },
        pointed_at: Vec::new(),
    };
    Some(Picture::board(board, marks, caption))
}

fn placement(call: &str, wanted: AnyPlacement, board: Option<&Board>) -> Message {
    let pieces = counted(wanted.size, wanted.piece.name());
    match board.and_then(|board| Some((board, first_flaw(wanted, board)?))) {
        Some((board, (flaw, marks, caption))) => Message::new(format!("{call} returned {flaw}."))
            .picture(Picture::board(board, marks, caption)),
        None if wanted.size == 0 => Message::new(format!(
            "{call} returned None, but the empty board is a placement of {pieces}."
        )),
        None => Message::new(format!("{call} returned None, but {pieces} can be placed.")),
    }
}

/// A board that is in only one of two lists, drawn.
fn odd_board(right: &Value, given: &Value) -> Option<Picture> {
    let only_in = |these: &[Value], those: &[Value], caption: &str| {
        let board = these.iter().find(|item| !those.contains(item))?.board()?;
        Some(Picture::board(board, Marks::default(), caption))
    };
    match (right, given) {
        (Value::Tuple(right), Value::Tuple(given)) => odd_board(right.first()?, given.first()?),
        (Value::List(right), Value::List(given)) => {
            only_in(given, right, "this board should not be in the list")
                .or_else(|| only_in(right, given, "this board is missing from the list"))
        }
        _ => None,
    }
}

/// Where two long answers first part, since that is hard to see.
fn difference(right: &Value, given: &Value) -> Option<String> {
    let brief = |value| shortened(&rust_text::value(value), 120);
    match (right, given) {
        (Value::Option(Some(right)), Value::Option(Some(given))) => difference(right, given),
        (Value::Tuple(right), Value::Tuple(given)) => {
            let index = right.iter().zip(given).position(|(a, b)| a != b)?;
            let (right, given) = (&right[index], &given[index]);
            let part = ["first", "second", "third"].get(index)?;
            let (is, should) = (brief(given), brief(right));
            let plainly =
                format!("The {part} part of your answer is {is}, but should be {should}.");
            difference(right, given).or(Some(plainly))
        }
        (Value::List(right), Value::List(given)) if right.len() != given.len() => Some(format!(
            "Your list has {}. The right list has {}.",
            counted(given.len(), "item"),
            right.len()
        )),
        (Value::List(right), Value::List(given)) => {
            let index = right.iter().zip(given).position(|(a, b)| a != b)?;
            let (right, given) = (brief(&right[index]), brief(&given[index]));
            Some(format!(
                "The first difference is at index {index}: you have {given}, not {right}."
            ))
        }
        _ => None,
    }
}
