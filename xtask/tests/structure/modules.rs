//! The modules of a crate form no cycle, so that each can be read after those that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use rstest::rstest;
use testkit::{files_under, workspace};

/// A module's path from the root of its crate.
type Module = Vec<String>;

/// The text of each module under `folder`, but for unit tests.
fn modules(folder: &str) -> BTreeMap<Module, String> {
    let dir = workspace().join(folder);
    let mut modules = BTreeMap::new();
    for file in files_under(&dir) {
        if let Some(stem) = file.strip_suffix(".rs")
            && stem.split('/').all(|name| name != "tests")
            && !stem.starts_with("bin/")
        {
            let names = stem
                .split('/')
                .filter(|name| !["lib", "main", "mod"].contains(name));
            let text = fs::read_to_string(dir.join(&file)).unwrap();
            modules.insert(names.map(String::from).collect(), text);
        }
    }
    modules
}

/// Every path in `text` that starts with `crate` or `super`, from the crate's root.
/// A list in braces is followed one level down.
fn paths(module: &Module, text: &str) -> Vec<Module> {
    let tokens = course::syntax::tokens(text);
    let words: Vec<&str> = tokens
        .iter()
        .map(|token| token.text)
        .filter(|text| *text != ":")
        .collect();
    let mut paths = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let mut path = match *word {
            "crate" => Vec::new(),
            "super" => module[..module.len() - 1].to_vec(),
            _ => continue,
        };
        let is_name = |word: &&&str| word.starts_with(char::is_alphabetic);
        let names: Vec<&&str> = words[index + 1..].iter().take_while(is_name).collect();
        path.extend(names.iter().map(|name| name.to_string()));
        let rest = &words[index + 1 + names.len()..];
        if let ["{", list @ ..] = rest {
            let items = list.iter().take_while(|word| **word != "}").filter(is_name);
            paths.extend(items.map(|item| [&path[..], &[item.to_string()]].concat()));
        } else if !names.is_empty() {
            paths.push(path);
        }
    }
    paths
}

/// Each use of one module by another, as an edge between two children of one parent.
/// A child that uses an item of its parent uses itself, since the parent holds it.
fn edges(modules: &BTreeMap<Module, String>) -> BTreeSet<(Module, Module)> {
    let mut edges = BTreeSet::new();
    for (user, text) in modules {
        for mut used in paths(user, text) {
            while !modules.contains_key(&used) {
                used.pop();
            }
            let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
            if shared < user.len() {
                let target = if shared < used.len() { &used } else { user };
                edges.insert((user[..=shared].to_vec(), target[..=shared].to_vec()));
            }
        }
    }
    edges
}

/// The edges that are left after taking away, again and again, those that lead nowhere further.
fn cycles(mut edges: BTreeSet<(Module, Module)>) -> BTreeSet<(Module, Module)> {
    loop {
        let users: BTreeSet<Module> = edges.iter().map(|(user, _)| user.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, used)| users.contains(used));
        if edges.len() == before {
            return edges;
        }
    }
}

#[rstest]
#[case("xtask/core/course/src")]
#[case("xtask/core/grader/src")]
#[case("xtask/labs/play/src")]
#[case("xtask/labs/play/src/bin/queens-play")]
#[case("xtask/tools/author/src")]
#[case("xtask/tools/class/src")]
fn there_is_no_cycle(#[case] folder: &str) {
    let edges = edges(&modules(folder));
    assert!(edges.len() > 5);
    assert_eq!(cycles(edges), BTreeSet::new());
}

#[rstest]
#[case::siblings("use crate::{b::B, c};", "fn f() { super::a::g() }")]
#[case::through_the_parent("", "use crate::Shared;")]
fn a_cycle_is_found(#[case] a: &str, #[case] b: &str) {
    let texts = [(vec![], ""), (vec!["a".into()], a), (vec!["b".into()], b)];
    let modules = texts
        .map(|(module, text)| (module, text.to_string()))
        .into();
    assert_ne!(cycles(edges(&modules)), BTreeSet::new());
}
