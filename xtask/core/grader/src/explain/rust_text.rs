//! Calls and answers as Rust that could be pasted.

use course::Signature;
use protocol::{Expected, Value};
use queens::Board;

use super::drawing::LARGEST_DRAWN;
use super::text::{WIDTH, labelled, shortened};

/// A list is cut after this many items.
const MOST_ITEMS: usize = 32;
const LONGEST_SHOWN: usize = 400;

/// A call, on one line.
pub fn call(signature: &Signature, arguments: &[Value]) -> String {
    let argument = |((_, ty), argument): (&(String, String), &Value)| {
        let text = value(argument);
        match ty.starts_with('&') {
            true => format!("&{}", text.strip_prefix("vec!").unwrap_or(&text)),
            false => text,
        }
    };
    let arguments: Vec<String> = signature
        .parameters
        .iter()
        .zip(arguments)
        .map(argument)
        .collect();
    format!("{}({})", signature.name, arguments.join(", "))
}

/// An expected answer. Where many are right, it is the pattern that they share.
pub fn expected(expected: &Expected) -> String {
    match expected {
        Expected::Exactly(answer) => value(answer),
        Expected::Placement(_) => "Some(_)".to_string(),
    }
}

/// A value, on one line.
pub fn value(value: &Value) -> String {
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => format!("{:?}.into()", shortened(text, LONGEST_SHOWN)),
        Value::Board(picture) => board(picture),
        Value::Option(None) => "None".to_string(),
        Value::Option(Some(inner)) => format!("Some({})", self::value(inner)),
        Value::List(list) => format!("vec![{}]", items(list)),
        Value::Tuple(tuple) => format!("({})", items(tuple)),
    }
}

fn items(items: &[Value]) -> String {
    let mut shown: Vec<String> = items.iter().take(MOST_ITEMS).map(value).collect();
    if items.len() > MOST_ITEMS {
        shown.push(format!("/* {} more */", items.len() - MOST_ITEMS));
    }
    shown.join(", ")
}

fn board(board: &Board) -> String {
    match (board.pieces().count(), board.size()) {
        (0, size) => format!("Board::new({size})"),
        (_, size) if size > LARGEST_DRAWN => format!("Board::new({size}) /* with pieces */"),
        _ => format!("{:?}.parse().unwrap()", rows(board).join("/")),
    }
}

/// A board as a report holds it.
pub fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}

/// Rust text after a label, lined up with other such lines. A picture reads the
/// same with a space after each `/`, so a long one can be broken and still be pasted.
pub fn detail(label: &str, text: &str) -> String {
    let label = format!("{label:>8}: ");
    match label.len() + text.chars().count() > WIDTH {
        true => {
            let text = text.replace("./", "./ ").replace("Q/", "Q/ ");
            labelled(&label, &shortened(&text, 2 * LONGEST_SHOWN))
        }
        false => label + text,
    }
}
