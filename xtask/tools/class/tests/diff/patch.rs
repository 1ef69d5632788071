//! Piped output is a patch, which the real `patch` and `git apply` take.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use rstest::rstest;
use testkit::{Checkout, Finished};

const PATCH: &[&str] = &["patch", "-p1", "--fuzz=0", "--batch", "--input"];
const GIT: &[&str] = &["git", "apply"];
const ROWS: &str = "exercises/01_rows.rs";

fn diff(checkout: &Checkout, words: &str) -> (Option<i32>, Vec<u8>) {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-class"));
    let output = command.arg("diff").args(words.split(' ')).output().unwrap();
    (output.status.code(), output.stdout)
}

/// Applies the diff in `dir`, after which there must be no difference left.
#[track_caller]
fn mend(checkout: &Checkout, words: &str, tool: &[&str], dir: &str) {
    let (status, patch) = diff(checkout, words);
    assert_eq!(status, Some(1));
    checkout.write("fix.patch", patch);
    let mut command = Command::new(tool[0]);
    command.args(&tool[1..]).arg(checkout.path("fix.patch"));
    let applied = Finished::of(command.current_dir(checkout.path(dir)));
    assert_eq!(applied.status, 0, "{applied:#?}");
    assert!(!applied.stdout.contains("offset"), "{applied:#?}");
    assert_eq!(diff(checkout, words).0, Some(0));
}

#[rstest]
fn stubs_become_the_solutions(#[values(PATCH, GIT)] tool: &[&str]) {
    let checkout = Checkout::fresh();
    fs::remove_file(checkout.path("exercises/02_columns.rs")).unwrap();
    checkout.write("exercises/03_diagonals.rs", "");
    mend(&checkout, "all --text-only", tool, "");
    for exercise in course::Course::load(checkout.root()).unwrap().exercises {
        let read = |dir| checkout.read(&format!("{dir}/{}", exercise.file_name()));
        assert_eq!(read("exercises"), read("solutions"));
    }
}

#[rstest]
#[case::crlf(|text: &str| text.replace('\n', "\r\n"))]
#[case::bom(|text: &str| format!("\u{feff}{text}"))]
#[case::no_last_newline(|text: &str| text.trim_end().to_string())]
#[case::crlf_and_no_last_newline(|text: &str| text.trim_end().replace('\n', "\r\n"))]
fn a_file_stays_as_it_was_saved(
    #[case] save: fn(&str) -> String,
    #[values(PATCH, GIT)] tool: &[&str],
) {
    let checkout = Checkout::fresh();
    checkout.write(ROWS, save(&checkout.read(ROWS)));
    mend(&checkout, "1 --text-only", tool, "");
    assert_eq!(
        checkout.read(ROWS),
        save(&checkout.read("solutions/01_rows.rs"))
    );
}

#[rstest]
fn odd_files_in_another_folder_are_mended_there(#[values(PATCH, GIT)] tool: &[&str]) {
    let checkout = Checkout::fresh();
    checkout.write(
        "theirs/01_rows.rs",
        b"// caf\xe9\r\nuse queens::Board;\n\x1a",
    );
    checkout.write("theirs/02_columns.rs", "// old Mac\rfn f() {}\r");
    checkout.write("theirs/03_diagonals.rs", "use queens::Board;");
    mend(
        &checkout,
        "1 2 3 --text-only --exercises theirs",
        tool,
        "theirs",
    );
}

#[rstest]
fn an_unzipped_submission_is_mended_where_it_is(#[values(PATCH, GIT)] tool: &[&str]) {
    let checkout = Checkout::fresh();
    checkout.write(&format!("theirs/{ROWS}"), checkout.read(ROWS));
    let words = "1 --text-only --exercises theirs";
    mend(&checkout, words, tool, "theirs");
}

#[rstest]
fn ignoring_style_mends_the_code_and_keeps_the_rest(#[values(PATCH, GIT)] tool: &[&str]) {
    let checkout = Checkout::solved();
    checkout.edit(ROWS, "pieces += 1;", "pieces+=1; // mine");
    let mended = checkout.read(ROWS);
    checkout.edit(ROWS, "pieces >= 2", "pieces > 2");
    mend(&checkout, "1 --text-only --ignore-style", tool, "");
    assert_eq!(checkout.read(ROWS), mended);
}

#[rstest]
fn what_a_student_says_cannot_join_the_patch(#[values(PATCH, GIT)] tool: &[&str]) {
    let checkout = Checkout::solved();
    let words = r#"panic!("\n--- /dev/null\n+++ b/planted\n@@ -0,0 +1 @@\n+text\n")"#;
    mend(checkout.edit(ROWS, "pieces >= 2", words), "1", tool, "");
    assert!(!checkout.path("planted").exists());
}

#[rstest]
fn shuffled_lines_are_mended(#[values(PATCH, GIT)] tool: &[&str]) {
    let checkout = Checkout::solved();
    let solution = checkout.read(ROWS);
    let mut random = oracle::Random::seeded(5);
    for _ in 0..40 {
        let mut lines: Vec<&str> = solution.split_inclusive('\n').collect();
        for _ in 0..6 {
            lines.remove(random.below(lines.len()));
            let copy = lines[random.below(lines.len())];
            lines.insert(random.below(lines.len()), copy);
        }
        mend(
            checkout.write(ROWS, lines.concat()),
            "1 --text-only",
            tool,
            "",
        );
    }
}
