//! What cargo compiles on a student's machine, and how.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use rstest::rstest;
use testkit::{Finished, workspace};

/// What a student may come to build, besides `xtask`.
const PROGRAMS: [&str; 6] = [
    "packing",
    "queens-tutor",
    "queens-solve",
    "queens-labeling",
    "queens-play",
    "queens-sandbox",
];

/// Each library of the kit that `package` uses, with all that is under it and their features.
fn libraries(package: &str, target: &str) -> BTreeMap<String, BTreeSet<String>> {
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
    let mut libraries = BTreeMap::new();
    for (index, &(depth, text)) in lines.iter().enumerate() {
        if text.contains(root) {
            let under = lines[index + 1..]
                .iter()
                .take_while(|(other, _)| *other > depth);
            libraries.insert(
                text.to_string(),
                under.map(|(_, text)| text.to_string()).collect(),
            );
        }
    }
    libraries
}

/// Cargo chooses features for each package that it builds. A tool that turns on one more
/// feature of any crate under a library gets a second build of that library.
#[rstest]
#[case::linux("x86_64-unknown-linux-gnu")]
#[case::macos("aarch64-apple-darwin")]
#[case::windows("x86_64-pc-windows-msvc")]
fn no_program_compiles_a_library_of_the_first_build_again(#[case] target: &str) {
    let built = libraries("xtask", target);
    assert!(built.keys().any(|name| name.starts_with("grader ")));
    for program in PROGRAMS {
        for (name, under) in libraries(program, target) {
            if let Some(before) = built.get(&name) {
                let changed: Vec<_> = under.symmetric_difference(before).collect();
                assert!(
                    changed.is_empty(),
                    "{program} rebuilds {name}. Align these in workspace-hack: {changed:#?}"
                );
            }
        }
    }
}

/// macOS 27 may refuse to load one that is stripped.
#[rstest]
fn no_procedural_macro_is_stripped(#[values("dev", "release", "xtask", "exercise")] profile: &str) {
    let mut cargo = Command::new(env!("CARGO"));
    // This prints the plan of a build, and compiles nothing. It is an unstable option.
    cargo.args(["build", "--unit-graph", "-Zunstable-options"]);
    cargo.env("RUSTC_BOOTSTRAP", "1");
    cargo.args(["--locked", "--profile", profile]);
    let plan = Finished::of(cargo.current_dir(workspace())).json();
    let units = plan["units"].as_array().unwrap().iter();
    let macros: Vec<_> = units
        .filter(|unit| unit["target"]["kind"][0] == "proc-macro")
        .collect();
    assert!(!macros.is_empty());
    for unit in macros {
        let strip = &unit["profile"]["strip"];
        assert_eq!(strip["resolved"], "None", "{}: {strip}", unit["pkg_id"]);
    }
}
