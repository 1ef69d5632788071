//! A function's code with all that is only a matter of taste taken out: names, comments, layout,
//! imports and the order of its helpers. It is read from tokens, so it need not compile.

use std::collections::HashMap;
use std::ops::Range;

use course::syntax::{self, Token};
use course::{Exercise, HELPERS, Work};
use rustc_lexer::TokenKind;

use super::names::{self, Names};

/// No answer comes near these, and a larger file must not slow the class down.
const MAX_BYTES: usize = 100_000;
const MAX_WORDS: usize = 3_000;

/// The lexer gives each of their characters alone.
const OPERATORS: [&str; 22] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "^=", "&=",
    "|=", "<<", ">>", "..", "..=", "<<=",
];

/// One of an exercise's functions, and then each item that it uses, in the order of first use.
#[derive(Clone, Default)]
pub struct Code {
    pub function: String,
    pub words: Vec<Word>,
    /// The real lines that hold the words.
    pub lines: Vec<Line>,
}

/// A token that counts.
#[derive(Clone)]
pub struct Word {
    pub symbol: Symbol,
    /// Its index in [`Code::lines`].
    pub line: usize,
    /// Its place in that line.
    pub bytes: Range<usize>,
}

/// What a word is compared by.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    /// A name that the writer chose, numbered in order of appearance.
    Name(usize),
    /// A hash of any other word.
    Fixed(u64),
}

#[derive(Clone)]
pub struct Line {
    pub is_in_helpers: bool,
    pub number: usize,
    pub text: String,
}

/// A function, a type with an `impl` of it, a constant or the like.
struct Item<'a> {
    source: &'a str,
    is_in_helpers: bool,
    tokens: Vec<Token<'a>>,
}

impl Code {
    /// One for each function that the student has to write.
    pub fn of(exercise: &Exercise, work: &Work) -> Vec<Code> {
        let mut all = Vec::new();
        for file in work.file_names(exercise) {
            all.extend(items(work.text_of(&file), file == HELPERS));
        }
        let functions = exercise.functions_to_write();
        let code = functions.map(|function| {
            let reached = reached_from(function.name(), &all, exercise);
            Code::of_items(function.name(), &reached, exercise)
        });
        code.collect()
    }

    /// All of a file, in its own order.
    pub fn of_file(exercise: &Exercise, source: &str) -> Code {
        let items = items(source, false);
        Code::of_items("", &items.iter().collect::<Vec<_>>(), exercise)
    }

    fn of_items(function: &str, items: &[&Item], exercise: &Exercise) -> Code {
        let mut code = Code {
            function: function.to_string(),
            ..Code::default()
        };
        let own = items.iter().map(|item| (item.name(), &item.tokens[..]));
        let mut names = Names::new(own.filter(|(name, _)| !exercise.has_function(name)));
        for item in items {
            let tokens = &item.tokens[..item.tokens.len().min(MAX_WORDS - code.words.len())];
            let mut numbers = names.resolve(tokens).into_iter();
            for on_one_line in tokens.chunk_by(|a, b| a.line == b.line) {
                let (before, _) = item.source.split_at(on_one_line[0].start);
                let start = before.rfind('\n').map_or(0, |newline| newline + 1);
                let text = item.source[start..].lines().next().unwrap_or_default();
                for (token, number) in on_one_line.iter().zip(&mut numbers) {
                    code.words.push(Word {
                        symbol: number.map_or(Symbol::Fixed(files::hash(token.text)), Symbol::Name),
                        line: code.lines.len(),
                        bytes: token.start - start..text.len().min(token.end() - start),
                    });
                }
                code.lines.push(Line {
                    is_in_helpers: item.is_in_helpers,
                    number: on_one_line[0].line,
                    text: text.to_string(),
                });
            }
        }
        code
    }

    pub fn text(&self, word: &Word) -> &str {
        &self.lines[word.line].text[word.bytes.clone()]
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| self.text(word))
    }

    /// Its words with each name as a number. Equal for code that differs only in names and layout.
    pub fn canonical(&self) -> String {
        let spell = |word: &Word| match word.symbol {
            Symbol::Name(number) => format!("#{number} "),
            Symbol::Fixed(_) => format!("{} ", self.text(word)),
        };
        self.words.iter().map(spell).collect()
    }

    pub fn symbols(&self) -> Vec<Symbol> {
        self.words.iter().map(|word| word.symbol).collect()
    }

    /// With all names alike, so that a piece of code matches wherever it stands.
    pub fn unnamed(&self) -> Vec<Symbol> {
        let forget = |word: &Word| match word.symbol {
            Symbol::Name(_) => Symbol::Name(0),
            fixed => fixed,
        };
        self.words.iter().map(forget).collect()
    }

    pub fn is_cut(&self) -> bool {
        self.words.len() == MAX_WORDS
    }
}

impl<'a> Item<'a> {
    /// What it defines. `impl Trait for Type` goes by its type.
    fn name(&self) -> &'a str {
        let heading = self.tokens.iter().take_while(|token| token.text != "{");
        let after_for = heading.clone().skip_while(|token| token.text != "for");
        let name = after_for.chain(heading).find(|token| names::is_name(token));
        name.map_or("", |token| token.text)
    }
}

/// Depth first, so that helpers in the same role come in the same order whatever their names.
/// The exercise's other functions are left out, since each is compared on its own.
fn reached_from<'a>(function: &str, all: &'a [Item<'a>], exercise: &Exercise) -> Vec<&'a Item<'a>> {
    let mut unseen: HashMap<&str, Vec<&Item>> = HashMap::new();
    for item in all {
        unseen.entry(item.name()).or_default().push(item);
    }
    if !unseen.contains_key(function) {
        return all.iter().collect();
    }
    unseen.retain(|name, _| *name == function || !exercise.has_function(name));
    let (mut reached, mut to_visit) = (Vec::new(), vec![function]);
    while let Some(name) = to_visit.pop() {
        for item in unseen.remove(name).unwrap_or_default() {
            reached.push(item);
            let uses = item.tokens.windows(2).filter(|pair| pair[0].text != ".");
            to_visit.extend(uses.rev().map(|pair| pair[1].text));
        }
    }
    reached
}

/// A function inside another is an item of its own, as if it stood outside.
fn items(source: &str, is_in_helpers: bool) -> Vec<Item<'_>> {
    let source = &source[..source.floor_char_boundary(MAX_BYTES)];
    let functions = syntax::functions(source);
    // If the braces do not pair up, each function runs up to the next.
    let to_the_end = |function: &syntax::Definition| function.start..source.len();
    let mut extents =
        syntax::items(source).unwrap_or_else(|| functions.iter().map(to_the_end).collect());
    let mut outer = 0..0;
    for function in &functions {
        if function.is_top_level {
            outer = function.extent();
        } else if outer.contains(&function.start) {
            extents.push(function.extent());
        }
    }
    let mut owners = vec![0; source.len()];
    for (index, extent) in extents.iter().enumerate() {
        owners[extent.clone()].fill(index + 1);
    }
    let mut tokens_of = vec![Vec::new(); extents.len() + 1];
    for token in significant_tokens(source) {
        tokens_of[owners[token.start]].push(token);
    }
    let item = |tokens| Item {
        source,
        is_in_helpers,
        tokens,
    };
    tokens_of.into_iter().map(item).collect()
}

/// Leaves out imports, attributes, `pub`, trailing commas and the modules in a path.
pub fn significant_tokens(source: &str) -> Vec<Token<'_>> {
    let all = syntax::tokens(source);
    let mut kept: Vec<Token> = Vec::new();
    let mut index = 0;
    while let Some(&token) = all.get(index) {
        index += 1;
        let rest = &all[index..];
        match (&mut kept[..], token.text) {
            (_, "pub") => {}
            (_, "use") => index += rest.iter().take_while(|next| next.text != ";").count() + 1,
            (_, "#") => {
                let end = rest.iter().take(2).find_map(|next| next.closed_by);
                index = end.map_or(index, |end| end + 1);
            }
            ([.., last], ")" | "]" | "}") if last.text == "," => *last = token,
            ([.., last], _) if OPERATORS.contains(&&source[last.start..token.end()]) => {
                last.text = &source[last.start..token.end()];
            }
            ([.., module, colons], _)
                if colons.text == "::"
                    && token.kind == TokenKind::Ident
                    && module.text.starts_with(char::is_lowercase)
                    && (names::is_name(module) || module.text == "crate") =>
            {
                kept.truncate(kept.len() - 2);
                kept.push(token);
            }
            _ => kept.push(token),
        }
    }
    kept
}
