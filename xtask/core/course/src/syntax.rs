//! The little that the kit reads from Rust source. It uses the compiler's lexer, so it
//! works on code that does not compile, and is not misled by comments or strings.

use std::ops::Range;

use rustc_lexer::TokenKind;

/// A word, literal or symbol of code.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// Its text.
    pub text: &'a str,
    /// Its first byte in the source.
    pub start: usize,
}

/// A function that a file defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition<'a> {
    /// Its name.
    pub name: &'a str,
    /// The line of its name, from 1.
    pub line: usize,
    /// Whether `pub` stands just before its `fn`.
    pub is_public: bool,
    /// Whether it is inside no braces.
    pub is_top_level: bool,
    /// The bytes of its body with the braces, if those are closed.
    pub body: Option<Range<usize>>,
}

/// The code of `source`, without white space and comments.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    for rustc_lexer::Token { kind, len } in rustc_lexer::tokenize(source) {
        if !matches!(
            kind,
            TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. }
        ) {
            let text = &source[start..start + len];
            tokens.push(Token { kind, text, start });
        }
        start += len;
    }
    tokens
}

/// Whether `name` is in the code, and not just in a comment, a string or a longer name.
pub fn mentions(source: &str, name: &str) -> bool {
    let is_name = |token: &Token| token.text.strip_prefix("r#").unwrap_or(token.text) == name;
    source.contains(name) && tokens(source).iter().any(is_name)
}

/// Every function in `source`, nested ones too, in order.
pub fn functions(source: &str) -> Vec<Definition<'_>> {
    let tokens = tokens(source);
    let mut functions: Vec<Definition> = Vec::new();
    // For each open brace: its byte, and the function whose body it starts.
    let mut braces: Vec<(usize, Option<usize>)> = Vec::new();
    let mut awaits_body = None;
    let (mut line, mut counted_to) = (1, 0);
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, tokens.get(index + 1)) {
            ("fn", Some(name)) if name.kind == TokenKind::Ident => {
                line += source[counted_to..name.start].matches('\n').count();
                counted_to = name.start;
                awaits_body = Some(functions.len());
                functions.push(Definition {
                    name: name.text,
                    line,
                    is_public: index > 0 && tokens[index - 1].text == "pub",
                    is_top_level: braces.is_empty(),
                    body: None,
                });
            }
            ("{", _) => braces.push((token.start, awaits_body.take())),
            ("}", _) => {
                awaits_body = None;
                if let Some((start, Some(function))) = braces.pop() {
                    functions[function].body = Some(start..token.start + 1);
                }
            }
            _ => {}
        }
    }
    functions
}

/// The names of the macros in `source`, if it exports any.
pub fn exported_macros(source: &str) -> Vec<&str> {
    if !mentions(source, "macro_export") {
        return Vec::new();
    }
    tokens(source)
        .windows(3)
        .filter(|three| three[0].text == "macro_rules")
        .map(|three| three[2].text)
        .collect()
}

#[cfg(test)]
mod tests;
