//! Files as people really save and break them, on machines as people really set them up.

use std::{fs, thread};

use insta::assert_snapshot;
use rstest::rstest;
use serde_json::json;
use testkit::{Checkout, Finished};

use crate::{command, report, screen, xtask};

const ROWS: &str = "exercises/01_rows.rs";

#[rstest]
#[case("renamed", "fn has_any_row_threat", "fn has_any_rows_threat")]
#[case("private", "pub fn has_any", "fn has_any")]
#[case(
    "parameter",
    "has_any_row_threat(board: &Board)",
    "has_any_row_threat(board: Board)"
)]
#[case("return_type", "usize) -> bool", "usize) -> u8")]
fn a_changed_signature_is_said_in_plain_words(
    #[case] name: &str,
    #[case] old: &str,
    #[case] new: &str,
) {
    assert_snapshot!(
        name,
        screen(Checkout::fresh().edit(ROWS, old, new), "check 1")
    );
}

#[test]
fn a_file_that_cannot_be_read_is_said_in_plain_words() {
    let checkout = Checkout::fresh();
    fs::remove_file(checkout.path(ROWS)).unwrap();
    checkout.write("exercises/02_columns.rs", "{\\rtf1 pub fn}");
    checkout.write("exercises/03_diagonals.rs", "// long\n".repeat(200_000));
    assert_snapshot!(screen(&checkout, "check 1 2 3"));
}

#[test]
fn a_compile_error_is_at_the_students_own_line() {
    let checkout = Checkout::fresh();
    let report = report(checkout.fill("01_rows", "peices"), "1");
    let line = 1 + checkout
        .read(ROWS)
        .lines()
        .position(|l| l.contains("peices"))
        .unwrap();
    assert_eq!(report["location"], json!({ "file": ROWS, "line": line }));
    let message = report["message"].as_str().unwrap();
    assert!(
        message.contains(&format!("--> {ROWS}:{line}:")),
        "{message}"
    );
    assert!(
        !message.contains("main.rs") && !message.contains("harness"),
        "{message}"
    );
}

#[test]
fn a_forgotten_use_is_spelt_out() {
    let checkout = Checkout::fresh();
    checkout.fill(
        "06_count_rooks",
        "has_any_row_threat(&Board::new(n)) as u64",
    );
    // Which error comes first depends on the compiler's version.
    let mut missing = vec!["use queens::Board;", "use crate::threats::*;"];
    while !missing.is_empty() {
        let said = xtask(&checkout, "check 6").stdout;
        let is_offered = |import: &&str| said.contains(&format!("help: Add `{import}`"));
        let import = missing.remove(missing.iter().position(is_offered).expect(&said));
        checkout.edit(
            "exercises/06_count_rooks.rs",
            "pub fn",
            &format!("{import} pub fn"),
        );
    }
}

/// Its verdict has a line number, a warning and an overflow in it.
fn delicate() -> Checkout {
    let checkout = Checkout::fresh();
    checkout.fill("01_rows", "let é = std::hint::black_box(row) - 1; false");
    checkout
}

#[test]
fn every_encoding_gives_the_same_verdict() {
    let checkout = delicate();
    let (clean, text) = (report(&checkout, "1"), checkout.read(ROWS));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(report(checkout.write(ROWS, &windows), "1"), clean);
    assert_eq!(report(checkout.write(ROWS, utf16), "1"), clean);
}

#[test]
fn settings_a_subfolder_and_a_second_run_change_no_verdict() {
    let checkout = delicate();
    let clean = xtask(&checkout, "check 1").stdout;
    let run = || {
        let mut check = command(&checkout, "check 1");
        check.current_dir(checkout.path("exercises/given")).envs([
            ("RUSTFLAGS", "-D warnings -C overflow-checks=off"),
            ("CARGO_TARGET_DIR", "elsewhere"),
            ("RUST_BACKTRACE", "full"),
            ("RUST_MIN_STACK", "1"),
            ("RUST_TEST_THREADS", "1"),
            ("RUSTC_WRAPPER", "missing"),
        ]);
        Finished::of(check.env("QUEENS_CACHE", checkout.path("empty cache")))
    };
    let (first, second) = thread::scope(|scope| {
        let first = scope.spawn(run);
        (run(), first.join().unwrap())
    });
    assert_eq!(
        (&first.stdout, &second.stdout),
        (&clean, &clean),
        "{}",
        first.stderr
    );
}

#[test]
fn another_folder_is_graded_and_left_as_it_is() {
    let checkout = Checkout::fresh();
    checkout.write(
        "handed in/01_rows.rs",
        checkout.read("solutions/01_rows.rs"),
    );
    let finished = Finished::of(command(&checkout, "check 1 --exercises").arg("handed in"));
    assert_eq!(finished.status, 0, "{finished:?}");
    assert_eq!(fs::read_dir(checkout.path("handed in")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_in_the_users_own_folder_even_with_no_sandbox() {
    let checkout = Checkout::fresh();
    checkout.write("theirs/helpers.rs", "");
    std::fs::remove_file(checkout.path("exercises/01_rows.rs")).unwrap();
    for link in ["theirs/01_rows.rs", "exercises/01_rows.rs"] {
        std::os::unix::fs::symlink(checkout.path("solutions/01_rows.rs"), checkout.path(link))
            .unwrap();
    }
    let mut theirs = crate::command(&checkout, "check 1 --exercises theirs");
    let theirs = testkit::Finished::of(theirs.env("QUEENS_LAUNCHER", checkout.path("none")));
    theirs.assert_says(1, "runs with no sandbox");
    theirs.assert_says(1, "it is a link to another file");
    crate::xtask(&checkout, "check 1").assert_says(0, "01_rows passed");
}
