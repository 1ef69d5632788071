//! The type of a parameter or an answer, parsed once from the manifest.

use std::fmt::{self, Display, Formatter};

use crate::syntax;

/// A Rust type.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub enum Type {
    /// `bool`
    Bool,
    /// `usize`
    Usize,
    /// `u8`, `u16`, `u32` or `u64`, by its number of bits.
    Unsigned(u32),
    /// `isize`
    Isize,
    /// `i8`, `i16`, `i32` or `i64`, by its number of bits.
    Signed(u32),
    /// `char`
    Char,
    /// `String`
    String,
    /// `&str`
    Str,
    /// `&'static str`
    StaticStr,
    /// `Board`
    Board,
    /// `Option<T>`
    Option(Box<Type>),
    /// `Result<T, E>`
    Result(Box<Type>, Box<Type>),
    /// `Box<T>`
    Box(Box<Type>),
    /// `Vec<T>`
    Vec(Box<Type>),
    /// `[T]`
    Slice(Box<Type>),
    /// `[T; N]`
    Array(Box<Type>, usize),
    /// `(A, B)`, or `()`
    Tuple(Vec<Type>),
    /// `&T`
    Reference(Box<Type>),
    /// Any other type, as it was written. It may be one of the exercise's own.
    Other(String),
}

impl Type {
    /// Reads a type as Rust writes it.
    pub fn parse(text: &str) -> Type {
        let text = text.trim();
        let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let boxed = |inner| Box::new(Type::parse(inner));
        if let Some(plain) = Type::plain(text) {
            plain
        } else if let Some(inner) = text.strip_prefix('&').filter(|it| !it.starts_with("mut ")) {
            Type::Reference(boxed(inner))
        } else if let Some(inner) = between("Option<", ">") {
            Type::Option(boxed(inner))
        } else if let Some([ok, error]) = between("Result<", ">").map(split_at_commas).as_deref() {
            Type::Result(boxed(ok), boxed(error))
        } else if let Some(inner) = between("Box<", ">") {
            Type::Box(boxed(inner))
        } else if let Some(inner) = between("Vec<", ">") {
            Type::Vec(boxed(inner))
        } else if let Some(inner) = between("[", "]") {
            match outside_brackets(inner)
                .into_iter()
                .find(|(_, symbol)| *symbol == ';')
            {
                None => Type::Slice(boxed(inner)),
                Some((at, _)) => match inner[at + 1..].trim().parse() {
                    Ok(length) => Type::Array(boxed(&inner[..at]), length),
                    Err(_) => Type::Other(text.to_string()),
                },
            }
        } else if let Some(fields) = between("(", ")").map(split_at_commas)
            && fields.len() != 1
        {
            Type::Tuple(fields.into_iter().map(Type::parse).collect())
        } else {
            Type::Other(text.to_string())
        }
    }

    fn plain(text: &str) -> Option<Type> {
        Some(match text {
            "bool" => Type::Bool,
            "usize" => Type::Usize,
            "u8" | "u16" | "u32" | "u64" => Type::Unsigned(text[1..].parse().ok()?),
            "isize" => Type::Isize,
            "i8" | "i16" | "i32" | "i64" => Type::Signed(text[1..].parse().ok()?),
            "char" => Type::Char,
            "String" | "std::string::String" => Type::String,
            "&str" => Type::Str,
            "&'static str" => Type::StaticStr,
            "Board" | "queens::Board" => Type::Board,
            _ => return None,
        })
    }

    /// What it refers to if it is a reference, and otherwise itself.
    pub fn dereferenced(&self) -> &Type {
        match self {
            Type::Reference(inner) => inner,
            other => other,
        }
    }

    /// The types directly inside it.
    pub fn parts(&self) -> Vec<&Type> {
        match self {
            Type::Option(inner)
            | Type::Box(inner)
            | Type::Vec(inner)
            | Type::Slice(inner)
            | Type::Array(inner, _)
            | Type::Reference(inner) => vec![inner],
            Type::Result(ok, error) => vec![ok, error],
            Type::Tuple(fields) => fields.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it, or any type inside it, is `wanted`.
    pub fn contains(&self, wanted: &dyn Fn(&Type) -> bool) -> bool {
        wanted(self) || self.parts().iter().any(|part| part.contains(wanted))
    }

    /// Whether `Board` is anywhere in it, as in `&mut Board` or `impl Fn(&Board)`.
    pub(crate) fn has_board(&self) -> bool {
        self.contains(&|part| match part {
            Type::Other(text) => syntax::mentions(text, "Board"),
            other => *other == Type::Board,
        })
    }

    /// Whether a `Vec` or a slice is anywhere in it.
    pub fn has_list(&self) -> bool {
        self.contains(&|part| matches!(part, Type::Vec(_) | Type::Slice(_)))
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Type::Bool => f.write_str("bool"),
            Type::Usize => f.write_str("usize"),
            Type::Unsigned(bits) => write!(f, "u{bits}"),
            Type::Isize => f.write_str("isize"),
            Type::Signed(bits) => write!(f, "i{bits}"),
            Type::Char => f.write_str("char"),
            Type::String => f.write_str("String"),
            Type::Str => f.write_str("&str"),
            Type::StaticStr => f.write_str("&'static str"),
            Type::Board => f.write_str("Board"),
            Type::Option(inner) => write!(f, "Option<{inner}>"),
            Type::Result(ok, error) => write!(f, "Result<{ok}, {error}>"),
            Type::Box(inner) => write!(f, "Box<{inner}>"),
            Type::Vec(inner) => write!(f, "Vec<{inner}>"),
            Type::Slice(inner) => write!(f, "[{inner}]"),
            Type::Array(inner, length) => write!(f, "[{inner}; {length}]"),
            Type::Tuple(fields) => {
                let fields: Vec<String> = fields.iter().map(Type::to_string).collect();
                write!(f, "({})", fields.join(", "))
            }
            Type::Reference(inner) => write!(f, "&{inner}"),
            Type::Other(text) => f.write_str(text),
        }
    }
}

/// Each character that is inside no brackets, and each closing bracket that has no
/// opening one, with its position.
pub(crate) fn outside_brackets(text: &str) -> Vec<(usize, char)> {
    let mut outside = Vec::new();
    let mut depth = 0;
    for (position, symbol) in text.char_indices() {
        let is_arrow = symbol == '>' && text[..position].ends_with('-');
        match symbol {
            '(' | '[' | '<' => depth += 1,
            ')' | ']' | '>' if depth > 0 && !is_arrow => depth -= 1,
            _ if depth == 0 => outside.push((position, symbol)),
            _ => {}
        }
    }
    outside
}

/// The items of a list. A comma inside brackets splits nothing.
pub(crate) fn split_at_commas(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    for (position, symbol) in outside_brackets(text) {
        if symbol == ',' {
            items.push(text[start..position].trim());
            start = position + 1;
        }
    }
    items.push(text[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}
