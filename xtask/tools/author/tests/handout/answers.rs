//! Looks through a handout for the solutions, under any names and layout.

use std::collections::{BTreeMap, HashSet};

use course::Course;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use testkit::Checkout;

use crate::{OUT, handout, out, tree};

/// Code is compared in runs of this many tokens.
const RUN: usize = 12;

const KEYWORDS: &[&str] = &[
    "else", "false", "for", "if", "in", "let", "match", "mut", "return", "true", "while",
];

/// Its words and symbols, with every name blanked but keywords and methods.
fn shape(text: &str) -> Vec<String> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let spaced = text.chars().map(|c| {
        if is_word(c) {
            c.to_string()
        } else {
            format!(" {c} ")
        }
    });
    let mut shape: Vec<String> = Vec::new();
    for token in spaced.collect::<String>().split_whitespace() {
        let is_method = shape.last().is_some_and(|last| last == ".");
        let is_name = token.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&token);
        shape.push(if is_name && !is_method { "_" } else { token }.to_string());
    }
    shape
}

fn runs(text: &str) -> HashSet<String> {
    let code = text
        .lines()
        .map(|line| line.split(" // ").next().unwrap_or(line));
    let shape = shape(&code.collect::<Vec<_>>().join("\n"));
    shape.windows(RUN).map(<[_]>::concat).collect()
}

/// The bodies of a file's functions, together.
fn bodies(source: &str) -> HashSet<String> {
    let mut tokens = source.parse::<TokenStream>().unwrap().into_iter();
    let mut bodies = HashSet::new();
    while tokens.any(|token| token.to_string() == "fn") {
        let body =
            tokens.find(|t| matches!(t, TokenTree::Group(g) if g.delimiter() == Delimiter::Brace));
        bodies.extend(runs(&body.map(|body| body.to_string()).unwrap_or_default()));
    }
    bodies
}

/// Each file that holds over half of what a solution adds to its stub.
pub fn leaks(checkout: &Checkout, files: &BTreeMap<String, String>) -> Vec<String> {
    let files: Vec<_> = files
        .iter()
        .map(|(path, text)| (path, runs(text)))
        .collect();
    let mut leaks = Vec::new();
    for exercise in Course::load(checkout.root()).unwrap().exercises {
        let of = |folder| bodies(&checkout.read(&format!("{folder}/{}", exercise.file_name())));
        let answer = &of("solutions") - &of("xtask/course/stubs");
        assert!(
            !answer.is_empty(),
            "{} has nothing to look for",
            exercise.id
        );
        for (path, runs) in &files {
            if answer.intersection(runs).count() * 2 > answer.len() {
                leaks.push(format!("{} in {path}", exercise.id));
            }
        }
    }
    leaks
}

#[test]
fn no_file_holds_a_solution_even_if_the_instructor_solved_the_exercises() {
    let checkout = Checkout::solved();
    handout(&checkout, &["all"]);
    assert_eq!(leaks(&checkout, &tree(&checkout.path(OUT))), [""; 0]);
}

#[test]
fn the_scan_finds_a_solution_that_was_renamed_and_edited() {
    let checkout = Checkout::fresh();
    let disguised = checkout.read("solutions/08_count_queens.rs");
    let disguised = disguised
        .replace("count", "ways")
        .replace("return 1", "return 0");
    checkout.write(&out("notes.md"), disguised.replace("column", "x"));
    let leaks = leaks(&checkout, &tree(&checkout.path(OUT)));
    assert!(
        leaks.contains(&"08_count_queens in notes.md".into()),
        "{leaks:?}"
    );
}
