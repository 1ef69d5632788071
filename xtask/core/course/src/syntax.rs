//! All that the kit reads of Rust source that may not compile: tokens, brackets, functions and
//! items. It uses the compiler's lexer, so comments and strings do not mislead it.
//!
//! Source that does compile is parsed by `syn`. What calls what is never read from source: the
//! compiler and the run know.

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
    /// For an opening bracket, the index of the token that closes it, if one does.
    pub closed_by: Option<usize>,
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
                closed_by: None,
            });
        }
        start += len;
        line += text.matches('\n').count();
    }
    pair_brackets(&mut tokens);
    tokens
}

/// Braces outrank other brackets, so that a `(` that is left open spoils only its own block.
fn pair_brackets(tokens: &mut [Token]) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..tokens.len() {
        let opening = match tokens[index].text {
            "(" | "[" | "{" => {
                open.push(index);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => {
                while open.pop_if(|last| tokens[*last].text != "{").is_some() {}
                "{"
            }
            _ => continue,
        };
        if let Some(partner) = open.pop_if(|last| tokens[*last].text == opening) {
            tokens[partner].closed_by = Some(index);
        }
    }
}

/// Whether `name` is in the code, and not just in a comment, a string or a longer name.
pub fn mentions(source: &str, name: &str) -> bool {
    let is_name = |token: &Token| token.text.strip_prefix("r#").unwrap_or(token.text) == name;
    source.contains(name) && tokens(source).iter().any(is_name)
}

/// Every function in `source`, nested ones too, in order.
pub fn functions(source: &str) -> Vec<Definition<'_>> {
    let tokens = tokens(source);
    let mut functions = Vec::new();
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, tokens.get(index + 1)) {
            ("{", _) => depth += 1,
            ("}", _) => depth = depth.saturating_sub(1),
            ("fn", Some(name)) if name.kind == TokenKind::Ident => functions.push(Definition {
                name: name.text,
                line: name.line,
                start: first_modifier(&tokens[..=index]).start,
                is_public: index > 0 && tokens[index - 1].text == "pub",
                is_top_level: depth == 0,
                body: body_after(&tokens, index + 1),
            }),
            _ => {}
        }
    }
    functions
}

fn body_after(tokens: &[Token], mut index: usize) -> Option<Range<usize>> {
    loop {
        let token = tokens.get(index)?;
        match token.text {
            "{" => return Some(token.start..tokens[token.closed_by?].end()),
            "}" | ";" => return None,
            "fn" if tokens.get(index + 1)?.kind == TokenKind::Ident => return None,
            _ => index = token.closed_by.unwrap_or(index) + 1,
        }
    }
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

/// The bytes of each item that is inside no other, such as a `use`, a function or an `impl`.
/// `None` if the braces do not pair up, since then nobody can tell where an item ends.
pub fn items(source: &str) -> Option<Vec<Range<usize>>> {
    let tokens = tokens(source);
    let mut items = Vec::new();
    let (mut first, mut index) = (0, 0);
    while let Some(token) = tokens.get(index) {
        if token.closed_by.is_none() && ["{", "}"].contains(&token.text) {
            return None;
        }
        let last = token.closed_by.unwrap_or(index);
        index = last + 1;
        let is_the_end = match tokens.get(index) {
            Some(next) => ["}", ";"].contains(&tokens[last].text) && next.text != ";",
            None => true,
        };
        if is_the_end {
            items.push(tokens[first].start..tokens[last].end());
            first = index;
        }
    }
    Some(items)
}

/// Whether `tokens` hold these, one straight after another.
pub fn has_sequence(tokens: &[Token], texts: &[&str]) -> bool {
    let is_match = |window: &[Token]| {
        window
            .iter()
            .map(|token| token.text)
            .eq(texts.iter().copied())
    };
    tokens.windows(texts.len()).any(is_match)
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
