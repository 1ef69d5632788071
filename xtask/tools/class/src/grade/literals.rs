//! The numbers that are written out in a file of Rust.

use std::collections::BTreeSet;

use course::syntax::{self, Token};

const TEST_ATTRIBUTES: [&[&str]; 2] = [
    &["#", "[", "test", "]"],
    &["#", "[", "cfg", "(", "test", ")", "]"],
];

/// Leaves out comments, strings, assertions and tests, where a known answer is at home.
pub fn numbers(source: &str) -> BTreeSet<u64> {
    let mut numbers = BTreeSet::new();
    let tokens = syntax::tokens(source);
    let mut rest = &tokens[..];
    while let [first, others @ ..] = rest {
        if TEST_ATTRIBUTES
            .iter()
            .any(|attribute| starts_with(rest, attribute))
        {
            rest = after(others, &["}", ";"]);
        } else if first.text.contains("assert") && starts_with(others, &["!"]) {
            rest = after(others, &[")", "]", "}"]);
        } else {
            numbers.extend(value(first.text));
            rest = others;
        }
    }
    numbers
}

fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens
        .iter()
        .take(texts.len())
        .map(|token| &token.text)
        .eq(texts)
}

/// What follows the first of `endings` that is inside no brackets.
fn after<'a>(tokens: &'a [Token<'a>], endings: &[&str]) -> &'a [Token<'a>] {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth <= 0 && endings.contains(&token.text) {
            return &tokens[index + 1..];
        }
    }
    &[]
}

fn value(literal: &str) -> Option<u64> {
    if !literal.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return None;
    }
    let literal = literal.replace('_', "");
    let digits = literal.split(['u', 'i']).next()?;
    match digits.split_at_checked(2) {
        Some(("0x", rest)) => u64::from_str_radix(rest, 16).ok(),
        Some(("0o", rest)) => u64::from_str_radix(rest, 8).ok(),
        Some(("0b", rest)) => u64::from_str_radix(rest, 2).ok(),
        _ => digits.parse().ok(),
    }
}

#[cfg(test)]
mod tests;
