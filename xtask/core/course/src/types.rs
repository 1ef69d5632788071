//! The type of a parameter or an answer, parsed once from the manifest.

use std::fmt::{self, Display, Formatter};

use syn::spanned::Spanned;
use syn::{Expr, GenericArgument, Lit, PathArguments};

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
    /// The type that this syntax names.
    pub fn of(ty: &syn::Type) -> Type {
        let text = ty.span().source_text().unwrap_or_default();
        Type::plain(&text)
            .or_else(|| Type::compound(ty))
            .unwrap_or(Type::Other(text))
    }

    fn compound(ty: &syn::Type) -> Option<Type> {
        let boxed = |inner| Box::new(Type::of(inner));
        Some(match ty {
            syn::Type::Reference(reference) if reference.mutability.is_none() => {
                Type::Reference(boxed(&reference.elem))
            }
            syn::Type::Slice(slice) => Type::Slice(boxed(&slice.elem)),
            syn::Type::Array(array) => Type::Array(boxed(&array.elem), number(&array.len)?),
            syn::Type::Tuple(tuple) if tuple.elems.len() != 1 => {
                Type::Tuple(tuple.elems.iter().map(Type::of).collect())
            }
            syn::Type::Path(named) => {
                let first = named.path.segments.first()?;
                match (
                    first.ident.to_string().as_str(),
                    &type_arguments(&first.arguments)[..],
                ) {
                    ("Option", [inner]) => Type::Option(boxed(inner)),
                    ("Result", [ok, error]) => Type::Result(boxed(ok), boxed(error)),
                    ("Box", [inner]) => Type::Box(boxed(inner)),
                    ("Vec", [inner]) => Type::Vec(boxed(inner)),
                    _ => return None,
                }
            }
            _ => return None,
        })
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

fn type_arguments(arguments: &PathArguments) -> Vec<&syn::Type> {
    let PathArguments::AngleBracketed(list) = arguments else {
        return Vec::new();
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    types.collect()
}

fn number(expression: &Expr) -> Option<usize> {
    match expression {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Int(number),
            ..
        }) => number.base10_parse().ok(),
        _ => None,
    }
}
