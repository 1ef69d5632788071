//! On a student's machine, no library of the kit is compiled twice.
//!
//! Cargo chooses features for each package that it builds. A tool that turns on one more
//! feature of any crate under a library gets a second build of that library.

use std::collections::BTreeSet;
use std::process::Command;

use rstest::rstest;
use testkit::{Finished, workspace};

/// What a student may come to build, besides `xtask`.
const PROGRAMS: [&str; 5] = [
    "queens-tutor",
    "queens-solve",
    "queens-labeling",
    "queens-play",
    "queens-sandbox",
];

/// Each library of the kit that `package` uses, with all that is under it and their features.
fn libraries(package: &str, target: &str) -> Vec<(String, BTreeSet<String>)> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--no-dedupe", "--edges=normal,build"]);
    cargo.args(["--prefix=depth", "--format= {p} {f}", "--target", target]);
    let tree = Finished::of(cargo.args(["--package", package]).current_dir(workspace()));
    assert_eq!(tree.status, 0, "{}", tree.stderr);

    let lines = tree.stdout.lines().filter_map(|line| line.split_once(' '));
    let lines: Vec<(usize, &str)> = lines
        .map(|(depth, text)| (depth.parse().unwrap(), text))
        .collect();
    let root = workspace().to_str().unwrap();
    let mut libraries = Vec::new();
    for (index, &(depth, text)) in lines.iter().enumerate() {
        if text.contains(root) {
            let under = lines[index + 1..]
                .iter()
                .take_while(|(other, _)| *other > depth);
            libraries.push((
                text.to_string(),
                under.map(|(_, text)| text.to_string()).collect(),
            ));
        }
    }
    libraries
}

#[rstest]
#[case::linux("x86_64-unknown-linux-gnu")]
#[case::macos("aarch64-apple-darwin")]
#[case::windows("x86_64-pc-windows-msvc")]
fn every_program_shares_the_libraries_that_are_built_already(#[case] target: &str) {
    let mut built = libraries("xtask", target);
    assert!(built.iter().any(|(name, _)| name.starts_with("grader ")));
    for program in PROGRAMS {
        let needed = libraries(program, target);
        for (name, under) in &needed {
            if let Some((_, before)) = built.iter().find(|(other, _)| other == name) {
                let changed: Vec<_> = under.difference(before).collect();
                assert!(
                    changed.is_empty(),
                    "{program} rebuilds {name}, for {changed:#?}"
                );
            }
        }
        built.extend(needed);
    }
}
