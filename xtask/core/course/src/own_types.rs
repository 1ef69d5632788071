//! The structs, enums and aliases that an exercise's file defines, and its signatures name.

use crate::syntax::{self, Token};
use crate::types::{Type, split_at_commas};

/// A public type of a stub.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct OwnType {
    /// Its name.
    pub name: String,
    /// Its definition as it is written, with its attributes.
    pub text: String,
    /// What it is made of.
    pub shape: Shape,
}

/// What an [`OwnType`] is made of.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub enum Shape {
    /// An enum's variants, or a struct as the only one.
    Constructors(Vec<Constructor>),
    /// Another name for this type.
    Alias(Type),
    /// It has type parameters, or fields that tests cannot reach.
    Opaque,
}

/// A struct, or a variant of an enum.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Constructor {
    /// Such as `Square` or `BadSquare::File`.
    pub path: String,
    /// Each field's name and type. Those of a tuple are named `0`, `1` and so on.
    pub fields: Vec<(String, Type)>,
}

impl OwnType {
    /// The types of all its fields.
    pub fn parts(&self) -> Vec<&Type> {
        match &self.shape {
            Shape::Constructors(all) => all
                .iter()
                .flat_map(|it| &it.fields)
                .map(|(_, ty)| ty)
                .collect(),
            Shape::Alias(ty) => vec![ty],
            Shape::Opaque => Vec::new(),
        }
    }
}

/// Those of `types` that are named in `roots`, or in one another.
pub(crate) fn reached<'a>(types: &'a [OwnType], mut roots: Vec<&'a Type>) -> Vec<&'a OwnType> {
    let mut found: Vec<&OwnType> = Vec::new();
    while let Some(root) = roots.pop() {
        for own in types {
            if !found.contains(&own) && syntax::mentions(&root.to_string(), &own.name) {
                roots.extend(own.parts());
                found.push(own);
            }
        }
    }
    found
}

/// Every public type at the top level of a file.
pub(crate) fn defined_in(source: &str) -> Vec<OwnType> {
    if !["pub enum", "pub struct", "pub type"]
        .iter()
        .any(|words| source.contains(words))
    {
        return Vec::new();
    }
    let tokens = syntax::tokens(source);
    let mut types = Vec::new();
    let (mut start, mut index) = (0, 0);
    while let Some(token) = tokens.get(index) {
        if ["(", "[", "{"].contains(&token.text) {
            index = syntax::closing(&tokens, index).unwrap_or(tokens.len() - 1);
        }
        if ["}", ";"].contains(&tokens[index].text) {
            types.extend(definition(source, &tokens[start..=index]));
            start = index + 1;
        }
        index += 1;
    }
    types
}

fn definition(source: &str, item: &[Token]) -> Option<OwnType> {
    let [public, keyword, name, body @ ..] = without_attributes(item) else {
        return None;
    };
    if public.text != "pub" || !["enum", "struct", "type"].contains(&keyword.text) {
        return None;
    }
    let shape = match keyword.text {
        _ if body.first()?.text == "<" => None,
        "type" => Some(Shape::Alias(Type::parse(
            &source[body[0].end()..body.last()?.start],
        ))),
        "struct" => constructor(name.text.to_string(), body, "pub ")
            .map(|only| Shape::Constructors(vec![only])),
        _ => variants(name.text, body).map(Shape::Constructors),
    };
    Some(OwnType {
        name: name.text.to_string(),
        text: source[item[0].start..item.last()?.end()].to_string(),
        shape: shape.unwrap_or(Shape::Opaque),
    })
}

fn variants(name: &str, body: &[Token]) -> Option<Vec<Constructor>> {
    let mut rest = body.get(1..body.len() - 1)?;
    let mut variants = Vec::new();
    while let [variant, after @ ..] = without_attributes(rest) {
        variants.push(constructor(format!("{name}::{}", variant.text), after, "")?);
        let fields_end = match after.first() {
            Some(open) if ["(", "{"].contains(&open.text) => syntax::closing(after, 0)?,
            _ => 0,
        };
        let comma = after[fields_end..]
            .iter()
            .position(|token| token.text == ",");
        rest = comma.map_or(&[], |comma| &after[fields_end + comma + 1..]);
    }
    Some(variants)
}

/// Reads the fields in the brackets that `tokens` start with. Each must start with `visibility`.
fn constructor(path: String, tokens: &[Token], visibility: &str) -> Option<Constructor> {
    let mut fields = Vec::new();
    if let Some(open) = tokens
        .first()
        .filter(|open| ["(", "{"].contains(&open.text))
    {
        let inside = joined(&tokens[1..syntax::closing(tokens, 0)?]);
        for (index, field) in split_at_commas(&inside).into_iter().enumerate() {
            let field = field.strip_prefix(visibility)?;
            let (name, ty) = match open.text {
                "{" => field
                    .split_once(':')
                    .map(|(name, ty)| (name.trim().to_string(), ty))?,
                _ => (index.to_string(), field),
            };
            fields.push((name, Type::parse(ty)));
        }
    }
    Some(Constructor { path, fields })
}

fn without_attributes<'a, 't>(mut tokens: &'a [Token<'t>]) -> &'a [Token<'t>] {
    while tokens.first().is_some_and(|token| token.text == "#")
        && let Some(end) = tokens.iter().position(|token| token.text == "]")
    {
        tokens = &tokens[end + 1..];
    }
    tokens
}

/// The code, with no comments and one space wherever it had any.
fn joined(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut end = 0;
    for token in tokens {
        if token.start > end {
            text.push(' ');
        }
        text += token.text;
        end = token.end();
    }
    text
}

#[cfg(test)]
mod tests;
