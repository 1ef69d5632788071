//! The numbers that are written out in a file of Rust.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Leaves out comments, strings, assertions and tests, where a known answer is at home.
pub fn numbers(source: &str) -> BTreeSet<u64> {
    let mut numbers = BTreeSet::new();
    // A list and not recursion, because the student chooses how deep the brackets go.
    let mut unread = Vec::from_iter(source.parse::<TokenStream>());
    while let Some(stream) = unread.pop() {
        let mut tokens = stream.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Literal(literal) => numbers.extend(value(&literal.to_string())),
                TokenTree::Ident(name) if name.to_string().contains("assert") => {
                    let is_bang =
                        |next: &_| matches!(next, TokenTree::Punct(p) if p.as_char() == '!');
                    if tokens.next_if(is_bang).is_some() {
                        tokens.next();
                    }
                }
                TokenTree::Punct(hash)
                    if hash.as_char() == '#' && tokens.next_if(is_test_attribute).is_some() =>
                {
                    tokens.find(ends_an_item);
                }
                TokenTree::Group(group) => unread.push(group.stream()),
                _ => {}
            }
        }
    }
    numbers
}

fn is_test_attribute(token: &TokenTree) -> bool {
    matches!(
        &*token.to_string().replace(' ', ""),
        "[test]" | "[cfg(test)]"
    )
}

fn ends_an_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Punct(punct) => punct.as_char() == ';',
        _ => false,
    }
}

fn value(literal: &str) -> Option<u64> {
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
