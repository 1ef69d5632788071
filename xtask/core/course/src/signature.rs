//! A function's signature, split into the parts that generated code needs.

use std::fmt::{self, Display, Formatter};

use serde::Deserialize;
use syn::spanned::Spanned;
use syn::{FnArg, ReturnType};

use crate::types::Type;

/// Such as `fn has_row_threat(board: &Board, row: usize) -> bool`.
#[derive(Clone, Debug, Deserialize, Hash, PartialEq, Eq)]
#[serde(try_from = "String")]
pub struct Signature {
    /// The function's name.
    pub name: String,
    /// What it takes.
    pub parameters: Vec<Parameter>,
    /// What it returns.
    pub returns: Type,
}

/// Such as `row: usize`.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
}

impl Signature {
    /// The names of the parameters.
    pub fn parameter_names(&self) -> Vec<&str> {
        self.parameters
            .iter()
            .map(|parameter| parameter.name.as_str())
            .collect()
    }

    /// The parameters as they stand between the brackets, one by one.
    pub fn declarations(&self) -> Vec<String> {
        self.parameters
            .iter()
            .map(|Parameter { name, ty }| format!("{name}: {ty}"))
            .collect()
    }

    /// The types of the parameters, and the one that it returns.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters
            .iter()
            .map(|parameter| &parameter.ty)
            .chain([&self.returns])
    }

    /// Whether its only parameter is a `usize`.
    pub fn takes_only_a_size(&self) -> bool {
        matches!(&self.parameters[..], [only] if only.ty == Type::Usize)
    }

    /// Whether it takes or returns a `Board`, in any form.
    pub(crate) fn has_board(&self) -> bool {
        self.types().any(Type::has_board)
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let parameters = self.declarations().join(", ");
        write!(f, "fn {}({parameters})", self.name)?;
        match &self.returns {
            Type::Tuple(fields) if fields.is_empty() => Ok(()),
            returns => write!(f, " -> {returns}"),
        }
    }
}

impl TryFrom<String> for Signature {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Signature, Self::Error> {
        parse(&text).ok_or(
            "write a signature like `fn name(board: &Board, n: usize) -> bool`, with no \
             `self` and no `<…>` after the name. A method or a generic function needs a \
             driver: see docs/authoring.md",
        )
    }
}

fn parse(text: &str) -> Option<Signature> {
    let signature: syn::Signature = syn::parse_str(text).ok()?;
    if !signature.generics.params.is_empty() {
        return None;
    }
    let mut parameters = Vec::new();
    for input in &signature.inputs {
        let FnArg::Typed(parameter) = input else {
            return None;
        };
        parameters.push(Parameter {
            name: parameter.pat.span().source_text()?,
            ty: Type::of(&parameter.ty),
        });
    }
    Some(Signature {
        name: signature.ident.to_string(),
        parameters,
        returns: match &signature.output {
            ReturnType::Default => Type::Tuple(Vec::new()),
            ReturnType::Type(_, ty) => Type::of(ty),
        },
    })
}

#[cfg(test)]
mod tests;
