//! The greeting, `--help`, `list`, `lesson`, `hint` and `reset`.

use std::fs;

use insta::assert_snapshot;
use testkit::Checkout;

use crate::{screen, xtask};

#[test]
fn the_greeting_says_where_you_are() {
    assert_snapshot!(screen(Checkout::fresh().solve("01_rows"), ""));
}

#[test]
fn help_is_grouped() {
    let checkout = Checkout::fresh();
    assert_snapshot!(screen(&checkout, "--help"));
    assert_eq!(
        screen(&checkout, "help check"),
        screen(&checkout, "check -h")
    );
}

#[test]
fn the_list_comes_from_the_files() {
    let checkout = Checkout::fresh();
    checkout
        .solve("02_columns")
        .fill("03_diagonals", "(")
        .fill("08_count_queens", "1");
    assert_snapshot!(screen(&checkout, "list threats solvers"));
}

#[test]
fn the_lesson_is_that_of_the_current_exercise() {
    let lesson = screen(Checkout::fresh().solve("01_rows"), "lesson");
    assert!(
        lesson.starts_with("02_columns") && !lesson.contains("03_diagonals"),
        "{lesson}"
    );
}

#[test]
fn each_call_gives_one_more_hint_after_the_students_own_mistake() {
    let checkout = Checkout::solved();
    checkout.edit("exercises/01_rows.rs", ">= 2", "== 2");
    let calls = [(); 4].map(|()| screen(&checkout, "hint"));
    assert_eq!(
        calls.each_ref().map(|hints| hints.matches("Hint ").count()),
        [1, 2, 3, 3]
    );
    assert_snapshot!(calls[1]);
    xtask(&checkout, "reset 1");
    assert_eq!(screen(&checkout, "hint").matches("Hint ").count(), 1);
}

#[test]
fn reset_keeps_every_version_byte_for_byte() {
    let (checkout, name) = (Checkout::fresh(), "exercises/01_rows.rs");
    let stub = checkout.read(name);
    let versions: [&[u8]; 2] = [b"first\r\n", b"\xff\xfes\0"];
    let said = versions.map(|version| screen(checkout.write(name, version), "reset 1"));
    assert_eq!(checkout.read(name), stub);
    let backups =
        [1, 2].map(|n| fs::read(checkout.path(&format!(".backups/01_rows.{n}.rs"))).unwrap());
    assert_eq!(backups, versions);
    assert_snapshot!(said.concat() + &screen(&checkout, "reset 1"));
}

#[test]
fn reset_leaves_a_file_alone_if_no_backup_can_be_saved() {
    let checkout = Checkout::fresh();
    checkout
        .write(".backups", "in the way")
        .write("exercises/01_rows.rs", "my work");
    assert_eq!(xtask(&checkout, "reset 1").status, 2);
    assert_eq!(checkout.read("exercises/01_rows.rs"), "my work");
}
