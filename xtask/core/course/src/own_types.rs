//! The structs, enums and aliases that an exercise's file defines, and its signatures name.

use syn::spanned::Spanned;
use syn::{Fields, Item, Visibility};

use crate::syntax;
use crate::types::Type;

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
                .flat_map(|constructor| &constructor.fields)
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
    let items = syn::parse_file(source).map(|file| file.items);
    items.iter().flatten().filter_map(definition).collect()
}

fn definition(item: &Item) -> Option<OwnType> {
    let (visibility, name, generics, shape) = match item {
        Item::Type(alias) => {
            let shape = Shape::Alias(Type::of(&alias.ty));
            (&alias.vis, &alias.ident, &alias.generics, shape)
        }
        Item::Struct(own) => {
            let shape = if own.fields.iter().all(|field| is_public(&field.vis)) {
                Shape::Constructors(vec![constructor(own.ident.to_string(), &own.fields)])
            } else {
                Shape::Opaque
            };
            (&own.vis, &own.ident, &own.generics, shape)
        }
        Item::Enum(own) => {
            let variants = own.variants.iter().map(|variant| {
                constructor(format!("{}::{}", own.ident, variant.ident), &variant.fields)
            });
            (
                &own.vis,
                &own.ident,
                &own.generics,
                Shape::Constructors(variants.collect()),
            )
        }
        _ => return None,
    };
    if !is_public(visibility) {
        return None;
    }
    Some(OwnType {
        name: name.to_string(),
        text: item.span().source_text()?,
        shape: if generics.params.is_empty() {
            shape
        } else {
            Shape::Opaque
        },
    })
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn constructor(path: String, fields: &Fields) -> Constructor {
    let fields = fields.iter().enumerate().map(|(index, field)| {
        let name = field
            .ident
            .as_ref()
            .map_or(index.to_string(), ToString::to_string);
        (name, Type::of(&field.ty))
    });
    Constructor {
        path,
        fields: fields.collect(),
    }
}

#[cfg(test)]
mod tests;
