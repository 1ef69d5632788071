//! A call as the arguments that make `trace` or `try` repeat it.

use course::{Exercise, Function};
use protocol::Value;

use super::rust_text;
use crate::message::{LARGEST_DRAWN, rows};

/// What follows the exercise's number, unquoted. `None` if `trace` cannot take this call.
pub(super) fn arguments(
    exercise: &Exercise,
    function: &Function,
    arguments: &[Value],
) -> Option<Vec<String>> {
    let is_too_large = |argument: &Value| match argument {
        Value::Board(board) => board.size() > LARGEST_DRAWN,
        Value::Number(size) => function.kind.piece().is_some() && *size as usize > LARGEST_DRAWN,
        _ => false,
    };
    if arguments.iter().any(is_too_large) {
        return None;
    }
    let mut words = Vec::new();
    if exercise.functions[0].name() != function.name() {
        words.push(function.name().to_string());
    }
    words.extend(arguments.iter().map(word));
    Some(words)
}

fn word(value: &Value) -> String {
    let joined = |items: &[Value]| items.iter().map(word).collect::<Vec<_>>().join(",");
    let needs_rust = |part: &Value| matches!(part, Value::Text(_) | Value::Named(_));
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.clone(),
        Value::Signed(_) | Value::Char(_) | Value::Named(_) => rust_text::argument(value),
        _ if value.contains(&needs_rust) => rust_text::argument(value),
        Value::Board(board) if board.size() == 0 => "0".to_string(),
        Value::Board(board) => rows(board).join("/"),
        Value::Option(None) => "None".to_string(),
        Value::Option(Some(inner)) => format!("Some({})", word(inner)),
        Value::List(items) => format!("[{}]", joined(items)),
        Value::Tuple(items) => format!("({})", joined(items)),
    }
}
