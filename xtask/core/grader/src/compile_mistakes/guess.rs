//! Tells the type of an expression from how it and its variables are written, where that is plain.

use std::ops::Range;

use super::spot::Spot;

/// How many variables are followed back to their declarations.
const DEEPEST: usize = 4;
const GIVE_AN_OPTION: &[&str] = &[
    "checked_sub",
    "checked_add",
    "checked_add_signed",
    "pop",
    "get",
    "first",
    "last",
    "position",
    "find",
    "find_map",
    "min_by_key",
    "max_by_key",
    "next",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guess {
    Board,
    Bdd,
    List,
    Option,
    Signed,
    U64,
    Usize,
    /// A whole number whose type depends on its use.
    Number,
}

/// Where a variable gets its type from.
pub(super) enum Declaration {
    /// The tokens after its `:`.
    Typed(Range<usize>),
    /// The tokens after its `=`, or of the range that it loops over.
    Initialised(Range<usize>),
}

impl Spot<'_> {
    /// The nearest declaration of the variable at `index`, if it is a plain one.
    pub(super) fn declaration(&self, index: usize) -> Option<Declaration> {
        let (name, start) = (self.text(index), self.function()?.start);
        let earlier = (1..index)
            .rev()
            .take_while(|&other| self.tokens[other].start > start);
        for other in earlier.filter(|&other| self.text(other) == name) {
            let before = if self.text(other - 1) == "mut" {
                self.text(other - 2)
            } else {
                self.text(other - 1)
            };
            let rest = |ends| other + 2..self.first_of(other + 2, ends);
            match (before, self.text(other + 1)) {
                ("let" | "(" | ",", ":") if self.text(other + 2) != ":" => {
                    return Some(Declaration::Typed(rest(&["=", ",", ";"])));
                }
                ("let", "=") if !rest(&[";"]).contains(&index) => {
                    return Some(Declaration::Initialised(rest(&[";"])));
                }
                ("for", "in") => {
                    let range = rest(&["{"]);
                    let is_a_range = self
                        .words(range.clone())
                        .windows(2)
                        .any(|two| two == [".", "."]);
                    return is_a_range.then_some(Declaration::Initialised(range));
                }
                _ if self.is_in_a_pattern(other) => return None,
                _ => {}
            }
        }
        None
    }

    /// Whether it lies between a `let` or `for` and its `=` or `in`, or among a closure's parameters.
    fn is_in_a_pattern(&self, index: usize) -> bool {
        let mut earlier = (0..index).rev().map(|other| self.text(other));
        let opening = earlier.find(|word| ["let", "for", "=", "in", ";", "{", "}"].contains(word));
        let has_bar = |word| word == "|";
        matches!(opening, Some("let" | "for"))
            || (has_bar(self.text(index + 1)) && self.text(index + 2) != "|")
    }

    /// The first of these words from `start` on that is in no further bracket, or the end of this bracket.
    fn first_of(&self, start: usize, words: &[&str]) -> usize {
        let mut depth = 0;
        let is_the_end = |&index: &usize| {
            let word = self.text(index);
            let is_wanted = depth == 0 && words.contains(&word);
            depth += i32::from(["(", "[", "{"].contains(&word))
                - i32::from([")", "]", "}"].contains(&word));
            is_wanted || depth < 0
        };
        (start..self.tokens.len())
            .find(is_the_end)
            .unwrap_or(self.tokens.len())
    }

    /// The declared type of the variable at `index`, if it has one.
    pub(super) fn declared_type(&self, index: usize) -> Vec<&str> {
        match self.declaration(index) {
            Some(Declaration::Typed(range)) => self.words(range),
            _ => Vec::new(),
        }
    }

    /// The type of the one token at this offset from the span.
    pub(super) fn guess_at(&self, offset: isize) -> Option<Guess> {
        let index = self.span.start.checked_add_signed(offset)?;
        self.guess(index..index + 1)
    }

    pub(super) fn guess(&self, expression: Range<usize>) -> Option<Guess> {
        self.guess_within(expression, DEEPEST)
    }

    /// The type of each variable, cast and call of `size` or `len` on the error's line.
    pub(super) fn guesses_on_line(&self) -> Vec<Guess> {
        let guess = |index: usize| match (self.text(index.saturating_sub(1)), self.text(index)) {
            (".", "size" | "len") => Some(Guess::Usize),
            (".", _) => None,
            ("as", name) => of_type(&[name]),
            _ if self.text(index + 1) == "as" => None,
            _ => self.guess(index..index + 1),
        };
        self.on_line(self.line).filter_map(guess).collect()
    }

    fn guess_within(&self, expression: Range<usize>, depth: usize) -> Option<Guess> {
        let words = self.words(expression.clone());
        let last = expression.end.checked_sub(1)?;
        match (&words[..], self.callee(last)) {
            ([digits], _) if digits.parse::<u64>().is_ok() => Some(Guess::Number),
            (["-", digits], _) if digits.parse::<u64>().is_ok() => Some(Guess::Signed),
            ([_], _) => match self.declaration(last)? {
                Declaration::Typed(range) => of_type(&self.words(range)),
                Declaration::Initialised(range) => self.guess_within(range, depth.checked_sub(1)?),
            },
            ([.., "as", name] | [.., "as", name, "+" | "-" | "*", _], _) => of_type(&[name]),
            (["Board", ":", ":", "new", ..], Some("new")) => Some(Guess::Board),
            (["vec", "!", ..] | ["Vec", ":", ..], _) | (_, Some("to_vec")) => Some(Guess::List),
            ([_, ".", "clone", "(", ")"], _) => {
                self.guess_within(expression.start..expression.start + 1, depth)
            }
            ([.., "min" | "max", "(", ")"], _) => Some(Guess::Option),
            (_, Some("size" | "len" | "count" | "abs_diff")) if !words.contains(&"as") => {
                Some(Guess::Usize)
            }
            (_, Some(name)) if GIVE_AN_OPTION.contains(&name) => Some(Guess::Option),
            (_, Some(name)) if name.starts_with("mk_") => Some(Guess::Bdd),
            ([name, "(", ..], Some(callee)) if *name == callee => {
                self.guess_result(expression.start)
            }
            ([_, "[", .., "]"], _) => self
                .guess_within(expression.start..expression.start + 1, depth)
                .filter(|guess| *guess == Guess::Bdd),
            _ => self.guess_arithmetic(expression, depth),
        }
    }

    /// What the file's own function, or the parameter that is a function, at `index` returns.
    fn guess_result(&self, index: usize) -> Option<Guess> {
        let declared = self.declared_type(index);
        let returns = match declared.windows(3).find(|three| three[..2] == ["-", ">"]) {
            Some(arrow) => arrow[2],
            None => self.returns(
                self.functions
                    .iter()
                    .find(|function| function.name == self.text(index))?,
            )?,
        };
        of_type(&[returns])
    }

    /// A sum, product or range of variables and literals has the type of its first typed variable.
    fn guess_arithmetic(&self, expression: Range<usize>, depth: usize) -> Option<Guess> {
        let mut guesses = Vec::new();
        for index in expression.filter(|&index| {
            !["+", "-", "*", "/", "%", ".", "=", "(", ")"].contains(&self.text(index))
        }) {
            guesses.push(self.guess_within(index..index + 1, depth.checked_sub(1)?)?);
        }
        let first = guesses
            .iter()
            .copied()
            .find(|guess| *guess != Guess::Number)
            .or(guesses.first().copied())?;
        matches!(
            first,
            Guess::Signed | Guess::U64 | Guess::Usize | Guess::Number
        )
        .then_some(first)
    }
}

fn of_type(words: &[&str]) -> Option<Guess> {
    if !words.contains(&"Option")
        && words
            .iter()
            .any(|word| ["Bdd", "BddVariable"].contains(word))
    {
        return Some(Guess::Bdd);
    }
    Some(
        match *words.iter().find(|word| !["&", "mut"].contains(word))? {
            "Board" => Guess::Board,
            "Option" => Guess::Option,
            "[" | "Vec" => Guess::List,
            "i8" | "i16" | "i32" | "i64" | "isize" => Guess::Signed,
            "u64" => Guess::U64,
            "usize" => Guess::Usize,
            _ => return None,
        },
    )
}
