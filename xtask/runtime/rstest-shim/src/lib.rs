//! `#[rstest]`, as far as the files in `tests/` use it: named cases and nothing more.
//!
//! `cargo test` runs those files with the real `rstest`. The recorder uses this
//! instead, which spares each student a long compile before their first verdict.

extern crate proc_macro;

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

const UNSUPPORTED: &str = "the grader reads only `#[case::name(...)]` on a test \
                           and `#[case]` on each of its parameters";

/// Makes one test of each `#[case::name(arguments)]`.
#[proc_macro_attribute]
pub fn rstest(_: TokenStream, item: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = item.into_iter().collect();
    let mut rest = tokens.as_slice();
    let mut cases = Vec::new();
    while let [TokenTree::Punct(_), TokenTree::Group(attribute), tail @ ..] = rest {
        let parts: Vec<TokenTree> = attribute.stream().into_iter().collect();
        match (parts[0].to_string().as_str(), &parts[1..]) {
            ("case", [_, _, name, TokenTree::Group(arguments)]) => {
                cases.push((name.to_string(), arguments.stream()));
            }
            ("doc", _) => {}
            _ => panic!("{UNSUPPORTED}"),
        }
        rest = tail;
    }
    let [keyword, name, TokenTree::Group(parameters), body] = rest else {
        panic!("{UNSUPPORTED}");
    };
    assert!(!cases.is_empty(), "{UNSUPPORTED}");

    let mut tests = String::new();
    for (index, (case, arguments)) in cases.into_iter().enumerate() {
        let arguments = parse_pictures(arguments, parameters.stream());
        tests += &format!("#[test] fn case_{index:03}_{case}() {{ super::{name}({arguments}) }}");
    }
    let module = format!("mod {name} {{ use super::*; {tests} }}");
    let parameters = Group::new(Delimiter::Parenthesis, unmarked(parameters.stream()));
    let function = [
        keyword.clone(),
        name.clone(),
        parameters.into(),
        body.clone(),
    ];
    let mut output: TokenStream = function.into_iter().collect();
    output.extend(module.parse::<TokenStream>());
    output
}

/// Like `rstest`, passes a string literal through `FromStr`, so a picture becomes a board.
/// One for a `&str` stays as it is.
fn parse_pictures(arguments: TokenStream, parameters: TokenStream) -> TokenStream {
    let arguments: Vec<TokenTree> = arguments.into_iter().collect();
    let parameters: Vec<String> = parameters
        .into_iter()
        .map(|parameter| parameter.to_string())
        .collect();
    // A type may hold commas, so the parameters are told apart by their `#[case]`.
    let parameters = parameters.split(|token| token == "#").skip(1);
    let pieces = arguments.split_inclusive(|token| token.to_string() == ",");
    let mut takes_str = parameters.map(|tokens| tokens.iter().any(|token| token == "str"));
    let mut output = TokenStream::new();
    for piece in pieces {
        let is_picture = !takes_str.next().unwrap_or(false)
            && matches!(&piece[0], TokenTree::Literal(l) if l.to_string().ends_with('"'));
        output.extend(piece[..1].iter().cloned());
        if is_picture && piece.get(1).is_none_or(|next| next.to_string() == ",") {
            output.extend(".parse().unwrap()".parse::<TokenStream>());
        }
        output.extend(piece[1..].iter().cloned());
    }
    output
}

fn unmarked(parameters: TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    let mut tokens = parameters.into_iter();
    while let Some(token) = tokens.next() {
        if token.to_string() == "#" {
            let mark = tokens.next().map(|mark| mark.to_string());
            assert!(mark.as_deref() == Some("[case]"), "{UNSUPPORTED}");
        } else {
            output.extend([token]);
        }
    }
    output
}
