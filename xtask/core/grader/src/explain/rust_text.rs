//! Calls and answers, written as Rust.

use course::{Signature, Type};
use protocol::{Expected, Named, Value};
use queens::Board;
use term::text::shortened;

use crate::message::{LARGEST_DRAWN, rows};

/// A list is cut after this many items.
const MAX_ITEMS: usize = 32;
const LONGEST_TEXT: usize = 400;

/// How much of Rust's ceremony to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// All of it, so that it can be pasted into a test.
    Pasteable,
    /// No `vec!`, `&` or conversion. A board that is drawn anyway is only named.
    Title,
}

/// A call, on one line.
pub fn call(signature: &Signature, arguments: &[Value], style: Style) -> String {
    let mut shown = Vec::new();
    for (parameter, argument) in signature.parameters.iter().zip(arguments) {
        shown.push(match (&parameter.ty, argument) {
            (_, Value::Board(_)) if style == Style::Title => "&board".to_string(),
            _ if style == Style::Title => styled(argument, style),
            (Type::Str | Type::StaticStr, _) => styled(argument, Style::Title),
            (Type::Array(..), Value::List(list)) => format!("[{}]", items(list, style)),
            (Type::Reference(_), Value::List(list)) => format!("&[{}]", items(list, style)),
            (Type::Reference(_), _) => format!("&{}", styled(argument, style)),
            _ => styled(argument, style),
        });
    }
    format!("{}({})", signature.name, shown.join(", "))
}

/// An expected answer. Where many are right, it is the pattern that they share.
pub fn expected(expected: &Expected) -> String {
    match expected {
        Expected::Exactly(answer) => value(answer),
        Expected::Placement(_) => "Some(_)".to_string(),
    }
}

/// An answer, on one line. It can be pasted, unless it holds a struct or an enum: then it is
/// as `{:?}` prints it.
pub fn value(value: &Value) -> String {
    let is_named = |part: &Value| matches!(part, Value::Named(_));
    styled(
        value,
        if value.contains(&is_named) {
            Style::Title
        } else {
            Style::Pasteable
        },
    )
}

/// An argument that can be pasted, on one line.
pub fn argument(value: &Value) -> String {
    styled(value, Style::Pasteable)
}

fn constructed(Named { path, fields }: &Named, style: Style) -> String {
    let name = match style {
        Style::Pasteable => path,
        Style::Title => path.rsplit("::").next().unwrap_or(path),
    };
    let is_tuple = fields.first().is_some_and(|(field, _)| field == "0");
    let field = |(field, value): &(String, Value)| {
        let value = styled(value, style);
        if is_tuple {
            value
        } else {
            format!("{field}: {value}")
        }
    };
    let shown: Vec<String> = fields.iter().take(MAX_ITEMS).map(field).collect();
    match shown.join(", ") {
        shown if shown.is_empty() => name.to_string(),
        shown if is_tuple => format!("{name}({shown})"),
        shown => format!("{name} {{ {shown} }}"),
    }
}

fn styled(value: &Value, style: Style) -> String {
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Signed(number) => number.to_string(),
        Value::Char(symbol) => format!("{symbol:?}"),
        Value::Named(named) => constructed(named, style),
        Value::Text(text) => {
            let conversion = if style == Style::Pasteable {
                ".into()"
            } else {
                ""
            };
            format!("{:?}{conversion}", shortened(text, LONGEST_TEXT))
        }
        Value::Board(picture) => board(picture, style),
        Value::Option(None) => "None".to_string(),
        Value::Option(Some(inner)) => format!("Some({})", styled(inner, style)),
        Value::List(list) if style == Style::Title => format!("[{}]", items(list, style)),
        Value::List(list) => format!("vec![{}]", items(list, style)),
        Value::Tuple(fields) => format!("({})", items(fields, style)),
    }
}

fn items(items: &[Value], style: Style) -> String {
    let mut shown: Vec<String> = items
        .iter()
        .take(MAX_ITEMS)
        .map(|item| styled(item, style))
        .collect();
    if items.len() > MAX_ITEMS {
        shown.push(format!("/* {} more */", items.len() - MAX_ITEMS));
    }
    shown.join(", ")
}

fn board(board: &Board, style: Style) -> String {
    let size = board.size();
    if board.pieces().next().is_none() {
        format!("Board::new({size})")
    } else if size > LARGEST_DRAWN {
        format!("Board::new({size}) /* with pieces */")
    } else {
        let conversion = if style == Style::Pasteable {
            ".parse().unwrap()"
        } else {
            ""
        };
        format!("{:?}{conversion}", rows(board).join("/"))
    }
}
