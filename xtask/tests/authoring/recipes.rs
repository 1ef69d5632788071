//! Follows each recipe as it is written.

use std::fs;

use course::{Course, Kind, Task, lessons};
use testkit::{Checkout, workspace};

use crate::{code_blocks, commit_all, git, xtask};

const PAGE: &str = include_str!("../../../docs/authoring.md");

fn blocks(heading: &str) -> Vec<(Vec<&'static str>, String)> {
    let sections = lessons::sections(PAGE);
    let section = sections
        .iter()
        .find(|section| section.title == heading)
        .unwrap();
    code_blocks(&PAGE[section.range.clone()])
}

#[track_caller]
pub fn follow(checkout: &Checkout, heading: &str) {
    for (words, text) in blocks(heading) {
        match words[..] {
            ["diff", file] => {
                let side = |other: char| -> String {
                    let lines = text.lines().filter(|line| !line.starts_with(other));
                    lines.map(|line| format!("{}\n", &line[1..])).collect()
                };
                checkout.edit(file, &side('+'), &side('-'));
            }
            [_, file] => {
                let before = fs::read_to_string(checkout.path(file)).map(|text| text + "\n");
                checkout.write(file, before.unwrap_or_default() + &text);
            }
            _ => text.lines().for_each(|line| run(checkout, line)),
        }
    }
}

#[track_caller]
fn run(checkout: &Checkout, line: &str) {
    if let Some(words) = line.strip_prefix("git ") {
        return git(checkout.root(), &words.replace("URL_OF_THE_KIT", "newer"));
    }
    let finished = xtask(checkout, line.strip_prefix("cargo xtask ").unwrap());
    assert_eq!(finished.status, 0, "{}{}", finished.stdout, finished.stderr);
}

/// A copy with a catalogue of one entry, which is quick to record again.
pub fn small_course() -> Checkout {
    let checkout = Checkout::fresh();
    fs::remove_dir_all(checkout.path("solutions/catalogue")).unwrap();
    let entry = r#"[[mistake]]
        id = "all-rows"
        says = "and got true, but returned false"
        asks = "why?"
        program = [{ in = ["has_any_row_threat"], edits = [[".any(", ".all("]] }]"#;
    checkout.write("solutions/catalogue/small.toml", entry);
    checkout
}

#[test]
fn changing_an_exercise() {
    let checkout = small_course();
    follow(&checkout, "Changing an exercise");
    assert_eq!(xtask(&checkout, "handout students 1").status, 0);
    assert!(
        checkout
            .read("students/exercises/01_rows.rs")
            .contains("piece.0 == row")
    );
    xtask(&checkout, "check 1").assert_says(1, "has_any_row_threat reaches the todo!()");

    checkout.write("class/a/01_rows.rs", checkout.read("exercises/01_rows.rs"));
    checkout.fill(
        "01_rows",
        "(0..board.size()).all(|row| has_row_threat(board, row))",
    );
    xtask(&checkout, "check 1").assert_says(1, "and got true, but returned false");
    checkout.write("class/b/01_rows.rs", checkout.read("solutions/01_rows.rs"));
    xtask(&checkout, "grade class --out out --assigned 1 --no-sandbox")
        .assert_says(0, "mean is 0.5 of 1");
}

#[test]
fn adding_an_exercise_and_a_driver() {
    let checkout = small_course();
    follow(&checkout, "Adding an exercise");
    follow(&checkout, "Writing a driver");
    checkout.fill(
        "20_squares",
        "Err(BadSquare::File(text.chars().next().unwrap()))",
    );
    let finished = xtask(&checkout, "check 20 --all");
    finished.assert_says(
        1,
        "call: parse_square(\"a\") expected: Err(Length) actual: Err(File('a'))",
    );
    assert!(!finished.stdout.contains("board"), "{finished:#?}");
    xtask(&checkout, "try 20 parse_square z1").assert_says(0, "Err(File('z'))");

    checkout.edit("exercises/20_squares.rs", "Rank(char)", "Rank(u8)");
    xtask(&checkout, "check 20")
        .assert_says(1, "BadSquare in exercises/20_squares.rs has been changed");
}

#[test]
fn taking_a_newer_kit_into_a_course_of_the_first_release() {
    let checkout = Checkout::fresh();
    for name in [
        ".cargo",
        "Cargo.toml",
        "docs",
        ".vscode",
        "rust-analyzer.toml",
    ] {
        checkout.copy_in(&workspace().join(name), name);
    }
    let kit = Checkout::fresh();
    kit.copy_in(checkout.root(), ".");
    commit_all(kit.root());

    for folder in ["solutions", "tests", "xtask/course"] {
        fs::remove_dir_all(checkout.path(folder)).unwrap();
    }
    for stub in testkit::files_under(&kit.path("xtask/course/stubs")) {
        fs::remove_file(checkout.path("exercises").join(stub)).unwrap();
    }
    checkout.copy_in(
        &workspace().join("xtask/tests/released/samples/course"),
        ".",
    );
    checkout.write("xtask/runtime/harness/src/lib.rs", "an older kit");
    checkout.write("xtask/grading/gone.rs", "");
    commit_all(checkout.root());
    let manifest = checkout.read(course::MANIFEST);

    checkout.copy_in(kit.root(), "newer");
    follow(&checkout, "Taking in a newer kit");
    assert_eq!(checkout.read(course::MANIFEST), manifest);
    assert!(!checkout.path("xtask/grading").exists());
    assert_eq!(xtask(&checkout, "check 20 --solutions").status, 0);
}

#[test]
fn an_ordinary_function_in_a_threat_exercise_touches_no_other_exercise() {
    let checkout = Checkout::solved();
    let entry = "rests_on = \"has_column_threat\"\n";
    let added = "[[exercise.function]]\nsignature = 'fn twice(n: usize) -> usize'\n";
    checkout.edit(
        "xtask/course/manifest.toml",
        entry,
        &format!("{entry}{added}"),
    );
    xtask(&checkout, "check 1 7").assert_says(0, "2 of 2 passed");
}

#[test]
fn a_function_is_no_task_for_its_name_alone() {
    let checkout = Checkout::fresh();
    let manifest = "xtask/course/manifest.toml";
    checkout.edit(manifest, "kind.task = \"propagate\"\n", "");
    let kind = |name| {
        let course = Course::load(checkout.root()).unwrap();
        course.exercise(name).unwrap().functions[0].kind
    };
    assert_eq!(kind("11"), Kind::Task(Task::Propagate));
    checkout.edit(manifest, "id = \"11_propagate\"", "id = \"20_sudoku\"");
    assert_eq!(kind("20"), Kind::Other);
}
