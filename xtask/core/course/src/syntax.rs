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
    /// The line that it starts on, from 1.
    pub line: usize,
}

impl Token<'_> {
    /// The byte after it.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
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
    /// The first byte of its `fn`, or of a `pub`, `const` or the like before that.
    pub start: usize,
    /// Whether it has a `->`.
    pub has_result: bool,
    /// Whether it is inside no braces.
    pub is_top_level: bool,
    /// The bytes of its body with the braces, if those are closed.
    pub body: Option<Range<usize>>,
}

impl Definition<'_> {
    /// Its bytes, from its first word to the end of its body.
    pub fn extent(&self) -> Range<usize> {
        self.start..self.body.as_ref().map_or(self.start, |body| body.end)
    }
}

/// The code of `source`, without white space and comments.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut start, mut line) = (0, 1);
    for rustc_lexer::Token { kind, len } in rustc_lexer::tokenize(source) {
        let text = &source[start..start + len];
        if !matches!(
            kind,
            TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. }
        ) {
            tokens.push(Token {
                kind,
                text,
                start,
                line,
            });
        }
        start += len;
        line += text.matches('\n').count();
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
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, tokens.get(index + 1)) {
            ("fn", Some(name)) if name.kind == TokenKind::Ident => {
                awaits_body = Some(functions.len());
                functions.push(Definition {
                    name: name.text,
                    line: name.line,
                    start: first_modifier(&tokens[..=index]).start,
                    has_result: has_result(&tokens[index..]),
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

/// Where the words before the `fn` that ends `tokens` begin.
fn first_modifier<'a>(tokens: &[Token<'a>]) -> Token<'a> {
    const MODIFIERS: &[&str] = &["fn", "pub", "(", "crate", "super", ")", "const", "unsafe"];
    let modifiers = tokens
        .iter()
        .rev()
        .take_while(|token| MODIFIERS.contains(&token.text));
    *modifiers.last().expect("`fn` is one of them")
}

/// Whether `->` follows the parameters of the function that starts `tokens`.
fn has_result(tokens: &[Token]) -> bool {
    let open = tokens.iter().position(|token| token.text == "(");
    let close = open.and_then(|open| closing(tokens, open));
    close
        .and_then(|close| tokens.get(close + 1))
        .is_some_and(|next| next.text == "-")
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 {
            return Some(index);
        }
    }
    None
}

/// Whether each bracket is closed by one of its own kind.
pub fn has_paired_brackets(source: &str) -> bool {
    let mut open = Vec::new();
    let is_in_order = tokens(source).iter().all(|token| match token.text {
        "(" | "[" | "{" => {
            open.push(token.text);
            true
        }
        ")" => open.pop() == Some("("),
        "]" => open.pop() == Some("["),
        "}" => open.pop() == Some("{"),
        _ => true,
    });
    is_in_order && open.is_empty()
}

/// `source` with each text put in at its byte. Texts for one byte keep their order.
pub fn with_insertions(source: &str, mut insertions: Vec<(usize, String)>) -> String {
    insertions.sort_by_key(|(at, _)| *at);
    let (mut edited, mut copied_to) = (String::new(), 0);
    for (at, text) in insertions {
        edited += &source[copied_to..at];
        edited += &text;
        copied_to = at;
    }
    edited + &source[copied_to..]
}

/// The names of the macros in `source`, if it exports any.
pub(crate) fn exported_macros(source: &str) -> Vec<&str> {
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
