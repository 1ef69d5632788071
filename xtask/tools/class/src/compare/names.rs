//! Tells the names that a writer chose from those of Rust and its libraries, and numbers them.
//! Each declaration gets a new number, so it makes no difference whether a name is used again.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use course::syntax::Token;
use rustc_lexer::TokenKind;

const RESERVED: &str = "_ as break const continue crate dyn else enum false fn for if impl in let \
    loop macro_rules match mod move mut ref return self static struct trait true type unsafe where \
    while bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// After one of these, `|` opens a closure's parameters.
const BEFORE_A_CLOSURE: [&str; 8] = ["(", ",", "=", "&", "{", ";", "mut", "move"];

/// Whether it is a word, but no keyword or primitive type.
pub fn is_name(token: &Token) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| RESERVED.split(' ').collect());
    token.kind == TokenKind::Ident && !WORDS.contains(token.text)
}

#[derive(Default)]
pub struct Names<'a> {
    items: HashSet<&'a str>,
    methods: HashSet<&'a str>,
    /// The numbers of items, methods and fields.
    numbers: HashMap<&'a str, usize>,
    count: usize,
}

struct Variable<'a> {
    name: &'a str,
    number: usize,
    /// How many brackets are open around its scope.
    depth: usize,
}

impl<'a> Names<'a> {
    /// Takes the name and the tokens of each of the writer's own items.
    pub fn new(items: impl Iterator<Item = (&'a str, &'a [Token<'a>])>) -> Names<'a> {
        let mut names = Names::default();
        for (name, tokens) in items {
            names.items.insert(name);
            let functions = tokens
                .windows(2)
                .skip(1)
                .filter(|pair| pair[0].text == "fn");
            names.methods.extend(functions.map(|pair| pair[1].text));
        }
        names
    }

    /// For each token of one item, its number if it is a name of the writer's.
    pub fn resolve(&mut self, tokens: &[Token<'a>]) -> Vec<Option<usize>> {
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
        // What a `let` declares is not yet in scope in its own value.
        let (mut in_scope, mut declared): (Vec<Variable>, Vec<Variable>) = Default::default();
        let (mut depth, mut pattern_depth) = (0_usize, None);
        let mut numbers = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let (before, name, after) = (text(index.wrapping_sub(1)), token.text, text(index + 1));
            match name {
                "fn" => in_scope.clear(),
                "let" => pattern_depth = Some(depth),
                "for" => pattern_depth = Some(depth + 1),
                "=" | "in" => pattern_depth = None,
                "|" if BEFORE_A_CLOSURE.contains(&before) => pattern_depth = Some(depth),
                "|" | ";" | "{" => {
                    pattern_depth = None;
                    in_scope.append(&mut declared);
                    depth += usize::from(name == "{");
                }
                "(" | "[" => depth += 1,
                ")" | "]" | "}" => {
                    depth = depth.saturating_sub(1);
                    in_scope.retain(|variable| variable.depth <= depth);
                }
                _ => {}
            }
            let is_called = ["(", "!", "::"].contains(&after);
            let may_be_a_variable = !is_called && !name.starts_with(char::is_uppercase);
            let variable = in_scope.iter().rfind(|variable| variable.name == name);
            numbers.push(if !is_name(token) {
                None
            } else if before == "fn" && (self.items.contains(name) || self.methods.contains(name)) {
                Some(self.number_of(name))
            } else if before == "." || before == "::" {
                let is_a_field = before == "." && !is_called;
                (is_a_field || self.methods.contains(name)).then(|| self.number_of(name))
            } else if let Some(depth) = pattern_depth.filter(|_| may_be_a_variable) {
                Some(self.declare(name, depth, &mut declared))
            } else if self.items.contains(name) && (is_called || variable.is_none()) {
                Some(self.number_of(name))
            } else if let Some(variable) = variable {
                Some(variable.number)
            } else {
                // A parameter, or a pattern of a `match`.
                may_be_a_variable.then(|| self.declare(name, 0, &mut in_scope))
            });
        }
        numbers
    }

    fn number_of(&mut self, name: &'a str) -> usize {
        self.count += 1;
        *self.numbers.entry(name).or_insert(self.count)
    }

    fn declare(&mut self, name: &'a str, depth: usize, scope: &mut Vec<Variable<'a>>) -> usize {
        self.count += 1;
        scope.push(Variable {
            name,
            number: self.count,
            depth,
        });
        self.count
    }
}
