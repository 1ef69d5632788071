//! A function's signature, split into the parts that generated code needs.

use std::fmt::{self, Display, Formatter};

use serde::Deserialize;

/// Such as `fn has_row_threat(board: &Board, row: usize) -> bool`.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
#[serde(try_from = "String")]
pub struct Signature {
    /// The function's name.
    pub name: String,
    /// The name and type of each parameter.
    pub parameters: Vec<(String, String)>,
    /// The type that it returns.
    pub returns: String,
}

impl Signature {
    /// The names of the parameters.
    pub fn parameter_names(&self) -> Vec<&str> {
        self.parameters.iter().map(|(name, _)| &**name).collect()
    }

    /// The parameters as they stand between the brackets, one by one.
    pub fn declarations(&self) -> Vec<String> {
        let parameters = self.parameters.iter();
        parameters
            .map(|(name, ty)| format!("{name}: {ty}"))
            .collect()
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let parameters = self.declarations().join(", ");
        write!(f, "fn {}({parameters}) -> {}", self.name, self.returns)
    }
}

impl TryFrom<String> for Signature {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Signature, Self::Error> {
        parse(&text).ok_or("write a signature like `fn name(board: &Board, n: usize) -> bool`")
    }
}

fn parse(text: &str) -> Option<Signature> {
    let (name, rest) = text.trim().strip_prefix("fn ")?.split_once('(')?;
    let mut parameters = Vec::new();
    let (mut depth, mut start) = (0, 0);
    for (at, symbol) in rest.char_indices() {
        match symbol {
            ',' | ')' if depth == 0 => {
                if !rest[start..at].trim().is_empty() {
                    let (name, ty) = rest[start..at].split_once(':')?;
                    parameters.push((name.trim().to_string(), ty.trim().to_string()));
                }
                start = at + 1;
                if symbol == ')' {
                    let returns = rest[start..].trim().strip_prefix("->")?.trim().to_string();
                    let name = name.trim().to_string();
                    return Some(Signature {
                        name,
                        parameters,
                        returns,
                    });
                }
            }
            '(' | '[' | '<' => depth += 1,
            '>' if rest[..at].ends_with('-') => {}
            ')' | ']' | '>' => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests;
