//! `check` itself: its screens, its arguments, its JSON and its exit status.

use std::process::Stdio;

use insta::assert_snapshot;
use rstest::rstest;
use serde_json::json;
use testkit::{Checkout, Finished};

use crate::{command, main_failure, report, screen, xtask};

#[test]
fn a_fresh_copy_says_where_to_start() {
    let checkout = Checkout::fresh();
    assert_eq!(xtask(&checkout, "check").status, 1);
    assert_snapshot!(screen(&checkout, "check"));
}

#[test]
fn finished_work_is_all_green() {
    assert_eq!(xtask(&Checkout::fresh(), "check --solutions").status, 0);
    let checkout = Checkout::solved();
    assert_eq!(xtask(&checkout, "check").status, 0);
    assert_snapshot!(screen(&checkout, "check"));
}

#[test]
fn the_overview_explains_only_the_first_failure() {
    let checkout = Checkout::fresh();
    checkout
        .solve("01_rows")
        .solve("02_columns")
        .fill("08_count_queens", "1");
    checkout.edit("exercises/02_columns.rs", ">= 2", "== 2");
    assert_snapshot!(screen(&checkout, "check"));
    assert!(screen(&checkout, "check 2 8 --all").contains("08_count_queens failed"));
}

#[test]
fn a_half_done_exercise_points_to_its_todo() {
    let checkout = Checkout::fresh();
    checkout.fill(
        "01_rows",
        "board.pieces().filter(|p| p.0 == row).count() > 1",
    );
    assert_snapshot!(screen(&checkout, "check 1"));
}

#[test]
fn clippys_advice_follows_a_pass_and_changes_nothing() {
    let checkout = Checkout::solved();
    assert_snapshot!(screen(&checkout, "check 1"));
    checkout.edit("exercises/01_rows.rs", "pieces >= 2", "return pieces >= 2;");
    let finished = xtask(&checkout, "check 1");
    assert_eq!(finished.status, 0);
    assert!(
        finished.stdout.contains("Clippy has 1 remark"),
        "{finished:?}"
    );
}

#[test]
fn a_pass_says_what_became_of_prints_and_of_a_main() {
    let checkout = Checkout::solved();
    let file = "exercises/01_rows.rs";
    checkout.edit(file, "pieces >= 2", "// println!(), main\npieces >= 2");
    assert!(!screen(&checkout, "check 1").contains("xtask try"));
    checkout.edit(file, "// println!(), main", "println!(\"{pieces}\");");
    xtask(&checkout, "check 1").assert_says(0, "shown only for a call that fails");
    checkout.write(file, checkout.read(file) + "fn main() {}");
    xtask(&checkout, "check 1").assert_says(0, "The `main` in this file is never run");
}

#[test]
fn the_next_step_goes_on_past_what_is_assigned() {
    assert!(screen(Checkout::fresh().solve("12_middle_first"), "check 12").contains("lesson 13"));
}

#[test]
fn a_failure_has_every_field_of_the_contract() {
    let checkout = Checkout::solved();
    checkout.edit(
        "exercises/01_rows.rs",
        "pieces >= 2",
        r#"println!("{pieces}"); pieces >= 1"#,
    );
    let report = report(&checkout, "1");
    let mut failure = main_failure(&report).clone();
    assert!(failure["message"].take().is_string());
    failure["evidence"].as_array_mut().unwrap().truncate(1);
    assert_eq!(
        (&report["status"], &report["message"]),
        (&json!("failed"), &json!(null))
    );
    assert_eq!(
        failure,
        json!({
            "name": "one_piece_is_no_threat", "function": "has_row_threat", "status": "failed",
            "cause": "wrong_answer", "message": null, "board": ["Q"], "mistake": "counts-one-piece",
            "call": r#"has_row_threat(&"Q".parse().unwrap(), 0)"#, "expected": "false",
            "actual": "true", "output": "1\n", "location": null, "simplest": true,
            "finding": "saw-no-threat",
            "evidence": [{
                "file": "exercises/01_rows.rs", "line": 33,
                "says": "Your function found only the piece on (0, 0), and still returned true.",
            }],
        })
    );
}

#[rstest]
fn an_exercise_has_many_names(
    #[values("3", "03", "03_diagonals", "Diagonals", "exercises/03_diagonals.rs")] name: &str,
) {
    assert_eq!(report(&Checkout::fresh(), name)["id"], "03_diagonals");
}

#[rstest]
#[case("check diagnals", "Did you mean `diagonals`?")]
#[case("check 99", "cargo xtask list")]
#[case("chek", "Did you mean `check`?")]
#[case("check --format yaml", "Use text, json")]
#[case("check --fromat json", "check --help")]
#[case("check --exercises nowhere", "is not a folder")]
#[case("check --exercises tests --solutions", "only one")]
#[case("hint 1 2", "one exercise")]
#[case("reset", "add the exercise's number")]
fn bad_arguments_name_the_next_step(#[case] words: &str, #[case] advice: &str) {
    let finished = xtask(&Checkout::fresh(), words);
    assert_eq!((finished.status, &*finished.stdout), (2, ""));
    assert!(finished.stderr.contains(advice), "{finished:?}");
}

#[test]
fn the_settings_choose_what_is_assigned() {
    let checkout = Checkout::fresh();
    checkout.solve("02_columns");
    checkout.write(
        "xtask/course/settings.toml",
        "version = 1\nassigned = [\"columns\"]",
    );
    assert_eq!(xtask(&checkout, "check").status, 0);
    checkout.edit("xtask/course/settings.toml", "version = 1", "version = 2");
    assert!(xtask(&checkout, "check").stderr.contains("newer kit"));
}

#[test]
fn colour_is_off_in_a_pipe_unless_forced_and_adds_no_meaning() {
    let checkout = Checkout::fresh();
    checkout.fill("08_count_queens", "1");
    let plain = xtask(&checkout, "check").stdout;
    let forced = Finished::of(command(&checkout, "check").env("CLICOLOR_FORCE", "1")).stdout;
    assert!(forced.contains('\x1b') && !plain.contains('\x1b'));
    let pieces = forced.split('\x1b').enumerate();
    let uncoloured = pieces.map(|(at, p)| {
        if at == 0 {
            p
        } else {
            p.split_once('m').unwrap().1
        }
    });
    assert_eq!(uncoloured.collect::<String>(), plain);
}

#[test]
fn a_reader_that_has_gone_is_no_panic() {
    let checkout = Checkout::fresh();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = command(&checkout, "check");
    let output = check
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), &b""[..]));
}

#[test]
fn a_folder_named_help_is_graded() {
    let checkout = Checkout::fresh();
    checkout.write("help/01_rows.rs", "not Rust");
    xtask(&checkout, "check 1 --exercises help").assert_says(1, "help/01_rows.rs does not compile");
}

#[test]
fn an_instructors_settings_do_not_reach_the_kits_tests() {
    let instructors = Checkout::fresh();
    instructors.write(
        "xtask/course/settings.toml",
        "version = 1\nassigned = [\"threats\"]\n",
    );
    instructors.set_limit("seconds", 20);
    let checkout = Checkout::of(instructors.root());
    xtask(&checkout, "check").assert_says(1, "0 of 8 passed");
    assert!(
        checkout
            .read("xtask/course/manifest.toml")
            .contains("seconds = 7")
    );
}

#[test]
fn a_failing_test_of_the_students_own_is_mentioned_and_changes_no_verdict() {
    let checkout = Checkout::fresh();
    let test = "#[test] fn mine() { assert!(has_any_row_threat(&Board::new(1))) }";
    checkout.write(
        "exercises/01_rows.rs",
        checkout.read("solutions/01_rows.rs") + test,
    );
    for _cached in [false, true] {
        xtask(&checkout, "check 1").assert_says(0, "Your own test `mine` fails");
    }
}

#[test]
fn an_answer_cannot_be_borrowed_from_the_functions_that_judge_tests() {
    let checkout = Checkout::fresh();
    checkout.fill("01_rows", "harness::variations::answer(0, board, None)");
    let verdicts = xtask(&checkout, "check 1 --format json").json();
    let mut tests = verdicts["exercises"][0]["tests"].as_array().unwrap().iter();
    assert!(tests.all(|test| test["status"] != "passed"), "{verdicts:#}");
}

#[test]
fn the_last_solver_sends_the_student_to_their_own_program() {
    xtask(&Checkout::solved(), "check 8").assert_says(0, "`cargo run` draws eight queens");
}

#[test]
fn paths_are_links_where_the_terminal_has_them() {
    let checkout = Checkout::fresh();
    let mut command = command(&checkout, "check 1");
    command
        .env("FORCE_HYPERLINK", "1")
        .env_remove("TERM_PROGRAM");
    let stdout = Finished::of(&mut command).stdout;
    let link = "/exercises/01_rows.rs\x1b\\exercises/01_rows.rs\x1b]8;;\x1b\\";
    assert!(
        stdout.contains(link) && stdout.contains("ma%20copie%20"),
        "{stdout:?}"
    );
}
