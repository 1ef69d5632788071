//! Takes `#[cfg(test)]` items out of a Rust file. Tests compare with plain answers.

use std::ops::Range;

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub fn without_test_code(source: &str) -> Result<String> {
    let tokens = source.parse().map_err(|_| anyhow!("it is not Rust"))?;
    let mut kept = source.to_string();
    for item in test_items(tokens).into_iter().rev() {
        kept.replace_range(source[..item.start].trim_end().len()..item.end, "");
    }
    Ok(kept)
}

/// Where each is, with its comments and other attributes, in order.
fn test_items(tokens: TokenStream) -> Vec<Range<usize>> {
    let mut items = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    let mut first_attribute = None;
    while let Some(token) = tokens.next() {
        if is_symbol(&token, '#')
            && let Some(attribute) = tokens.next_if(|next| is_group(next, Delimiter::Bracket))
        {
            let start = *first_attribute.get_or_insert(token.span().byte_range().start);
            let text = attribute.to_string().replace(' ', "");
            let is_last = |t: &TokenTree| is_symbol(t, ';') || is_group(t, Delimiter::Brace);
            if (text == "[cfg(test)]" || text.starts_with("[cfg(all(test,"))
                && let Some(last) = tokens.find(is_last)
            {
                let last = tokens.next_if(|next| is_symbol(next, ';')).unwrap_or(last);
                items.push(start..last.span().byte_range().end);
                first_attribute = None;
            }
            continue;
        }
        first_attribute = None;
        if let TokenTree::Group(group) = token {
            items.extend(test_items(group.stream()));
        }
    }
    items
}

fn is_symbol(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn test_items_go_wherever_they_are_and_the_rest_stays() {
        let source = r##"//! é
#[cfg(test)]
use a::{b, c};
const TEXT: &str = "#[cfg(test)]";
impl A {
    /// An answer.
    #[cfg(test)]
    fn answer() -> [u8; 2] { "}" }
    #[inline]
    fn kept() {}
}

#[cfg(all(test, unix))]
mod tests {}
"##;
        let kept = r##"//! é
const TEXT: &str = "#[cfg(test)]";
impl A {
    #[inline]
    fn kept() {}
}
"##;
        assert_eq!(without_test_code(source).unwrap(), kept);
    }
}
