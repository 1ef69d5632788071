//! The few things that `verify` needs to know about a Rust file.

use anyhow::{Context, Result};
use syn::spanned::Spanned;
use syn::{Attribute, Item, Visibility};

pub fn parse(text: &str) -> Result<syn::File> {
    syn::parse_file(text).context("it is not valid Rust")
}

/// All that a stub and its solution must share: the file's own comment, and each
/// public item up to its body.
pub fn outline(text: &str) -> Result<Vec<&str>> {
    let file = parse(text)?;
    let mut outline: Vec<_> = file
        .attrs
        .iter()
        .map(|attribute| &text[attribute.span().byte_range()])
        .collect();
    for item in &file.items {
        let whole = item.span().byte_range();
        let (visibility, end) = match item {
            Item::Fn(function) => (&function.vis, function.block.span().byte_range().start),
            Item::Const(item) => (&item.vis, whole.end),
            Item::Enum(item) => (&item.vis, whole.end),
            Item::Struct(item) => (&item.vis, whole.end),
            Item::Type(item) => (&item.vis, whole.end),
            _ => continue,
        };
        if !matches!(visibility, Visibility::Inherited) {
            outline.push(&text[whole.start..end]);
        }
    }
    Ok(outline)
}

/// The name of each `#[case::name]` and of each plain `#[test]`.
pub fn test_names(text: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for item in parse(text)?.items {
        let Item::Fn(function) = item else { continue };
        for path in function.attrs.iter().map(Attribute::path) {
            match path.segments.iter().collect::<Vec<_>>()[..] {
                [case, name] if case.ident == "case" => names.push(name.ident.to_string()),
                [test] if test.ident == "test" => names.push(function.sig.ident.to_string()),
                _ => {}
            }
        }
    }
    Ok(names)
}
