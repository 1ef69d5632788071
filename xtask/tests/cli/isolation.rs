//! The six ways in which a failure could cross over.

use rstest::rstest;
use serde_json::Value;
use testkit::Checkout;

use crate::{main_failure, report, unfinished, xtask};

fn statuses<'a>(report: &'a Value, function: &str) -> Vec<&'a str> {
    let tests = report["tests"].as_array().unwrap().iter();
    let own = tests.filter(|test| test["function"] == function);
    let mut statuses: Vec<_> = own.map(|test| test["status"].as_str().unwrap()).collect();
    statuses.sort();
    statuses.dedup();
    statuses
}

#[test]
fn a_test_may_not_call_two_functions() {
    let checkout = Checkout::solved();
    let call = "assert_eq!(has_any_row_threat(&board), expected);";
    let both = format!("{call} assert_eq!(has_row_threat(&board, 0), false);");
    let finished = xtask(checkout.edit("tests/01_rows.rs", call, &both), "check 1");
    assert_eq!(finished.status, 2);
    assert!(
        finished
            .stderr
            .contains("only one of the student's functions"),
        "{finished:?}"
    );
}

#[rstest]
#[case::wrong("|| true", "failed")]
#[case::hanging("|| loop {}", "failed")]
#[case::crashing("|| std::process::abort()", "failed")]
#[case::not_compiling("|| (", "error")]
fn a_fault_stays_in_its_exercise(#[case] fault: &str, #[case] status: &str) {
    let checkout = Checkout::solved().impatient();
    checkout.edit("exercises/02_columns.rs", ">= 2", &format!(">= 2 {fault}"));
    assert_eq!(unfinished(&checkout), [format!("02_columns {status}")]);
}

#[test]
fn a_solver_passes_on_broken_threats() {
    let checkout = Checkout::fresh();
    checkout
        .solve("08_count_queens")
        .fill("03_diagonals", "true");
    checkout.write("exercises/02_columns.rs", "not Rust");
    assert_eq!(report(&checkout, "8")["status"], "passed");
}

#[rstest]
#[case::its_own("has_any_column_threat")]
#[case::a_later_one("has_any_diagonal_threat")]
fn a_stand_in_cannot_do_the_exercise(#[case] name: &str) {
    let checkout = Checkout::solved();
    let body = "(0..board.size()).any(|column| has_column_threat(board, column))";
    checkout.edit(
        "exercises/02_columns.rs",
        body,
        &format!("crate::threats::{name}(board)"),
    );
    let report = report(&checkout, "2");
    assert!(
        main_failure(&report)["message"]
            .as_str()
            .unwrap()
            .contains("ready-made")
    );
}

#[test]
fn a_function_waits_on_the_one_it_calls_unless_it_is_right() {
    let checkout = Checkout::solved();
    checkout.edit("exercises/01_rows.rs", ">= 2", ">= 1");
    let before = report(&checkout, "1");
    assert_eq!(statuses(&before, "has_row_threat"), ["failed", "passed"]);
    assert_eq!(
        statuses(&before, "has_any_row_threat"),
        ["blocked", "passed"]
    );

    let own_way = "board.pieces().filter(|piece| piece.0 == row).count() > 1)";
    checkout.edit(
        "exercises/01_rows.rs",
        "has_row_threat(board, row))",
        own_way,
    );
    assert_eq!(
        statuses(&report(&checkout, "1"), "has_any_row_threat"),
        ["passed"]
    );
}

#[test]
fn a_hang_takes_no_time_from_a_function_that_does_not_call_it() {
    let checkout = Checkout::solved();
    let source = "
        pub fn has_row_threat(_: &queens::Board, _: usize) -> bool { loop {} }
        pub fn has_any_row_threat(board: &queens::Board) -> bool {
            if board.size() == 0 {
                std::thread::sleep(std::time::Duration::from_millis(1200));
            }
            (0..board.size()).any(|row| board.pieces().filter(|piece| piece.0 == row).count() > 1)
        }";
    let report = report(checkout.write("exercises/01_rows.rs", source), "1");
    assert_eq!(statuses(&report, "has_any_row_threat"), ["passed"]);
}

#[rstest]
#[case::a_static("static mut N: u64 = 0; unsafe { N += 1; N }")]
#[case::a_file(r#"let seen = std::fs::exists("seen").unwrap(); std::fs::write("seen", "").unwrap(); 1 + seen as u64"#)]
fn state_reaches_only_the_test_that_calls_again(#[case] calls_so_far: &str) {
    let checkout = Checkout::fresh();
    let body = format!("let calls = {{ {calls_so_far} }}; calls * (1..=n as u64).product::<u64>()");
    let report = report(checkout.fill("06_count_rooks", &body), "6");
    let tests = report["tests"].as_array().unwrap().iter();
    let failing: Vec<_> = tests
        .filter(|t| t["status"] != "passed")
        .map(|t| &t["name"])
        .collect();
    assert_eq!(failing, ["calling_again_works_too"]);
}

#[test]
fn a_fault_in_helpers_touches_only_its_users_and_is_reported_against_it() {
    let checkout = Checkout::solved();
    checkout.write(
        "exercises/helpers.rs",
        "pub fn two() -> usize {\n    \"2\"\n}",
    );
    checkout.edit("exercises/01_rows.rs", ">= 2", ">= crate::helpers::two()");
    checkout.edit("exercises/02_columns.rs", ">= 2", ">= 2 // no helpers here");
    assert_eq!(unfinished(&checkout), ["01_rows error"]);
    assert_eq!(
        report(&checkout, "1")["location"]["file"],
        "exercises/helpers.rs"
    );

    checkout.edit("exercises/helpers.rs", "\"2\"", "panic!()");
    assert_eq!(unfinished(&checkout), ["01_rows failed"]);
    let report = report(&checkout, "1");
    assert_eq!(
        main_failure(&report)["location"]["file"],
        "exercises/helpers.rs"
    );
}

#[rstest]
#[case::in_a_comment("// no helpers here")]
#[case::as_a_variable("let helpers = 2;")]
fn a_broken_helpers_file_does_not_hide_an_exercises_own_error(#[case] line: &str) {
    let checkout = Checkout::fresh();
    checkout.write("exercises/helpers.rs", "not Rust");
    checkout.fill("06_count_rooks", &format!("{line}\n    tpyo"));
    let report = report(&checkout, "6");
    assert_eq!(report["location"]["file"], "exercises/06_count_rooks.rs");
    assert!(
        report["message"].as_str().unwrap().contains("tpyo"),
        "{report:#}"
    );
}
