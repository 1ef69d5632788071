//! A variable's value, read back from the text that `{:?}` gave.

use std::rc::Rc;

use course::syntax::{self, Token};
use queens::Board;

/// A value of any type that has `Debug`.
#[derive(Debug)]
pub struct DebugValue {
    /// Its text. The items of a set are sorted, so that equal sets have equal texts.
    pub text: String,
    /// What it is made of.
    pub shape: Shape,
}

/// What a [`DebugValue`] is made of.
#[derive(Debug)]
pub enum Shape {
    /// A whole number.
    Number(i128),
    /// A `Board`.
    Board(Board),
    /// A `Vec`, an array or a slice.
    List(Vec<Rc<DebugValue>>),
    /// A set or a map.
    Set(Vec<Rc<DebugValue>>),
    /// The name and the fields of a struct or a variant. A tuple's name is empty.
    Fields(String, Vec<(String, Rc<DebugValue>)>),
    /// Anything else.
    Other,
}

impl PartialEq for DebugValue {
    fn eq(&self, other: &DebugValue) -> bool {
        self.text == other.text
    }
}

impl DebugValue {
    /// Never fails: what it cannot take apart is [`Shape::Other`].
    pub fn parse(text: &str) -> DebugValue {
        let shape = if let Ok(number) = text.parse() {
            Some(Shape::Number(number))
        } else if let Some(picture) = text.strip_prefix("Board(") {
            picture.trim_end_matches(')').parse().ok().map(Shape::Board)
        } else {
            compound(text)
        };
        let text = match &shape {
            Some(Shape::Set(items)) => {
                let texts: Vec<&str> = items.iter().map(|item| item.text.as_str()).collect();
                format!("{{{}}}", texts.join(", "))
            }
            // A diagram lists all its nodes.
            _ if text.starts_with("Bdd(") => "Bdd(…)".to_string(),
            _ if text.starts_with("BddVariableSet") => "BddVariableSet { … }".to_string(),
            _ => text.to_string(),
        };
        let shape = shape.unwrap_or(Shape::Other);
        DebugValue { text, shape }
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<i128> {
        match self.shape {
            Shape::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The number, or the length of a list or a set.
    pub fn amount(&self) -> Option<i128> {
        match &self.shape {
            Shape::List(items) | Shape::Set(items) => Some(items.len() as i128),
            _ => self.number(),
        }
    }

    /// The innermost item in which two lists of one length first differ: its indexes, such as
    /// `[0][2]`, and its value in each. Other values differ as a whole.
    pub fn first_difference<'a>(
        &'a self,
        other: &'a DebugValue,
    ) -> (String, &'a DebugValue, &'a DebugValue) {
        if let (Shape::List(old), Shape::List(new)) = (&self.shape, &other.shape)
            && old.len() == new.len()
            && let Some(index) = (0..old.len()).find(|&index| old[index] != new[index])
        {
            let (indexes, old, new) = old[index].first_difference(&new[index]);
            return (format!("[{index}]{indexes}"), old, new);
        }
        (String::new(), self, other)
    }

    /// Whether it is how a search says that it has found what it looked for.
    pub fn is_success(&self) -> bool {
        ["true", "Some(", "Ok(", "Break("]
            .iter()
            .any(|start| self.text.starts_with(start))
    }
}

fn compound(text: &str) -> Option<Shape> {
    if !text.ends_with([')', ']', '}']) {
        return None;
    }
    let tokens = syntax::tokens(text);
    let open = usize::from(text.starts_with(char::is_alphabetic));
    if tokens.get(open)?.closed_by? != tokens.len() - 1 {
        return None;
    }
    let parts = between_commas(text, &tokens, open).into_iter();
    let value = |part: &str| Rc::new(DebugValue::parse(part));
    let name = text[..tokens[open].start].trim().to_string();
    Some(match tokens[open].text {
        "[" => Shape::List(parts.map(value).collect()),
        "{" if name.is_empty() => {
            let mut items: Vec<_> = parts.map(value).collect();
            items.sort_by(|a, b| (a.number(), &a.text).cmp(&(b.number(), &b.text)));
            Shape::Set(items)
        }
        "{" => {
            let named = parts.filter_map(|part| part.split_once(": "));
            Shape::Fields(
                name,
                named
                    .map(|(field, part)| (field.to_string(), value(part)))
                    .collect(),
            )
        }
        _ => {
            let numbered = parts
                .enumerate()
                .map(|(index, part)| (index.to_string(), value(part)));
            Shape::Fields(name, numbered.collect())
        }
    })
}

/// The parts of what is inside the bracket at the index `open`.
fn between_commas<'a>(text: &'a str, tokens: &[Token], open: usize) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let (mut first, mut index) = (open + 1, open + 1);
    while let Some(token) = tokens.get(index) {
        if token.text == "," || index == tokens.len() - 1 {
            if first < index {
                parts.push(&text[tokens[first].start..token.start]);
            }
            first = index + 1;
        }
        index = token.closed_by.unwrap_or(index) + 1;
    }
    parts.into_iter().map(str::trim).collect()
}
