//! What goes into a handout, and what stays out.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use testkit::Checkout;

use crate::{OUT, handout, out, tree, try_handout};

#[test]
fn nothing_of_the_instructors_or_of_the_kits_own_tests_goes_out() {
    let checkout = Checkout::fresh();
    checkout
        .write("tests/exam.rs", "")
        .write("xtask/course/notes.md", "");
    handout(&checkout, &["all"]);
    for (path, text) in tree(&checkout.path(OUT)) {
        let is_a_crates_test = path.contains("/tests/") && !path.ends_with("what_was_tested.rs");
        let words = "solutions/ xtask/dev/ xtask/labs/ tools/class tools/author tools/installer \
                     instructors .ci/ .snap exam.rs notes.md";
        let is_withheld = words.split(' ').any(|word| path.contains(word));
        assert!(!is_a_crates_test && !is_withheld, "{path}");

        let has_a_test = text
            .lines()
            .any(|line| ["#[test]", "#[rstest]"].contains(&line.trim()));
        if path.starts_with("xtask/") || path.starts_with("exercises/") {
            assert!(!has_a_test || path.ends_with("unit_tests/mod.rs"), "{path}");
        }
    }
}

#[test]
fn a_part_that_was_not_chosen_leaves_no_trace() {
    let checkout = Checkout::fresh();
    handout(&checkout, &["threats"]);
    let files = tree(&checkout.path(OUT));
    assert!(!files.keys().any(|path| path.contains("05_find_rooks")));
    for name in [
        "COURSE.md",
        "exercises/lib.rs",
        "xtask/course/manifest.toml",
    ] {
        assert!(files[name].contains("04_antidiagonals"), "{name}");
        assert!(!files[name].contains("05_find_rooks"), "{name}");
    }
    assert!(!files["COURSE.md"].contains("## Part 2"));
    assert!(!files["Cargo.lock"].contains("biodivine"));
}

#[test]
fn every_crate_keeps_the_version_that_the_kit_was_tested_with() {
    let checkout = Checkout::fresh();
    handout(&checkout, &["all"]);
    let checksums = |name: &str| -> BTreeSet<String> {
        let lock = checkout.read(name);
        lock.lines()
            .filter(|l| l.starts_with("checksum"))
            .map(String::from)
            .collect()
    };
    let (handed, kits) = (checksums(&out("Cargo.lock")), checksums("Cargo.lock"));
    assert!(!handed.is_empty() && handed.is_subset(&kits));
}

#[test]
fn a_lab_goes_out_only_by_name_and_then_without_its_tests() {
    let checkout = Checkout::fresh();
    checkout.edit("COURSE.md", "\n\n", "\n\nRun `cargo xtask solve 8`.\n\n");
    assert!(handout(&checkout, &[]).contains("add `--lab solve`"));
    assert!(!handout(&checkout, &["--lab", "solve"]).contains("`--lab solve`"));
    let tests = checkout.read(&out("xtask/labs/solve/src/count/search/tests.rs"));
    assert!(!tests.contains("fn "));
    assert!(checkout.path(&out("docs/solve.md")).is_file());
    handout(&checkout, &["--lab", "growth"]);
    assert!(checkout.path(&out("docs/growth.md")).is_file());
    try_handout(&checkout, &[OUT, "--lab", "../tools/author"]).assert_refused("there is no lab");
}

#[test]
fn no_link_is_dead() {
    let checkout = Checkout::fresh();
    let links = "\n\nSee [the answer](solutions/01_rows.rs) and [a test](tests/01_rows.rs).\n\n";
    checkout.edit("COURSE.md", "\n\n", links);
    handout(&checkout, &["all", "--lab", "solve,labeling"]);
    let files = tree(&checkout.path(OUT));
    assert!(files["COURSE.md"].contains("See the answer and [a test]("));
    for (page, text) in files.iter().filter(|(path, _)| path.ends_with(".md")) {
        for link in text
            .split("](")
            .skip(1)
            .filter(|link| !link.starts_with("http"))
        {
            let target = link.split([')', '#']).next().unwrap();
            let target = checkout.path(&out(page)).with_file_name(target);
            assert!(target.exists(), "{page} links to {}", target.display());
        }
    }
}

#[test]
fn classroom_50_gets_a_test_for_each_assigned_exercise() {
    let checkout = Checkout::fresh();
    checkout.edit(
        "xtask/course/settings.toml",
        "[points]",
        "[points]\n02_columns = 2.5",
    );
    handout(&checkout, &["1", "2"]);
    let tests = checkout.read(&out(".github/classroom50-tests.json"));
    let tests: Vec<Value> = serde_json::from_str(&tests).unwrap();
    assert_eq!(
        tests.iter().map(|test| &test["points"]).collect::<Vec<_>>(),
        [0, 10, 25]
    );
    let run = "cargo xtask check 02_columns";
    assert_eq!(
        tests[2],
        json!({ "name": "02_columns", "type": "run", "run": run, "timeout": 300, "points": 25 })
    );
}

#[rstest::rstest]
fn lessons_give_only_commands_that_work_in_the_handout(
    #[values("threats", "solvers", "cost", "constraints", "diagrams")] part: &str,
) {
    let checkout = Checkout::fresh();
    handout(&checkout, &[part]);
    let copy = course::Course::load(&checkout.path(OUT)).unwrap();
    let text = checkout.read(&out("COURSE.md")) + &checkout.read(&out("README.md"));
    for rest in text.split("cargo xtask ").skip(1) {
        let command = rest.split(['`', '\n']).next().unwrap();
        let words: Vec<&str> = command.split(' ').collect();
        assert!(
            !["solve", "labeling", "play"].contains(&words[0]),
            "{command}"
        );
        if let Some(number) = words.get(1).filter(|word| word.parse::<u8>().is_ok()) {
            assert!(copy.exercise(number).is_ok(), "{command}");
        }
    }
}

#[test]
fn students_are_told_of_private_tests_that_count_and_get_none() {
    let checkout = Checkout::fresh();
    checkout.edit(
        course::SETTINGS,
        "[points]",
        "private_tests_count = true\n[points]",
    );
    handout(&checkout, &["all"]);
    let files = tree(&checkout.path(OUT));
    assert!(files["README.md"].contains("private tests"));
    assert!(files[course::SETTINGS].contains("private_tests_count = true"));
    assert!(!files.values().any(|text| text.contains("nine_rooks")));
}
