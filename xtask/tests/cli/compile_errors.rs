//! A compile error stays in its function, and the editor and the grader agree.

use rstest::rstest;
use serde_json::Value;
use testkit::{Checkout, Finished, workspace};

const ROWS: &str = "exercises/01_rows.rs";
const ONE: &str = "has_row_threat";
const ANY: &str = "has_any_row_threat";

fn xtask(checkout: &Checkout, arguments: &str) -> Finished {
    Finished::of(
        checkout
            .command(env!("CARGO_BIN_EXE_xtask"))
            .args(arguments.split(' ')),
    )
}

fn report(checkout: &Checkout) -> Value {
    xtask(checkout, "check 1 --format json").json()["exercises"][0].take()
}

/// The statuses of a function's tests, each once.
fn statuses<'a>(report: &'a Value, function: &str) -> Vec<&'a str> {
    let tests = report["tests"].as_array().unwrap().iter();
    let mut all: Vec<&str> = tests
        .filter(|test| test["function"] == function)
        .map(|test| test["status"].as_str().unwrap())
        .collect();
    all.sort();
    all.dedup();
    all
}

fn file(one: &str, any: &str, rest: &str) -> String {
    format!(
        "use queens::Board;\npub fn {ONE}(board: &Board, row: usize) -> bool {{\n    {one}\n}}\n\
         pub fn {ANY}(board: &Board) -> bool {{\n    {any}\n}}\n{rest}"
    )
}

const RIGHT: &str = "board.pieces().filter(|piece| piece.0 == row).count() > 1";
const CALLS: &str = "(0..board.size()).any(|row| has_row_threat(board, row))";
const ALONE: &str =
    "(0..board.size()).any(|row| board.pieces().filter(|piece| piece.0 == row).count() > 1)";

#[rstest]
#[case::stray_semicolon(RIGHT, "false;", "", &["passed"], &[])]
#[case::syntax(RIGHT, "for x in: 1", "", &["passed"], &[])]
#[case::wrong_beside_broken("false", "nothing", "", &["failed", "passed"], &[])]
#[case::caller_is_blocked("nothing", CALLS, "", &[], &["blocked"])]
#[case::independent("nothing", ALONE, "", &[], &["passed"])]
#[case::broken_helper(RIGHT, "help()", "fn help() -> bool { 1 }", &["passed"], &["blocked"])]
#[case::a_method_of_the_same_name(RIGHT, CALLS, "fn count(x) {}", &["passed"], &["passed"])]
#[case::a_variable_of_the_same_name(RIGHT, "let mut help = false; help |= true; help", "fn help(x) {}", &["passed"], &["failed", "passed"])]
#[case::a_variable_named_after_its_helper(RIGHT, "let help = help(); help", "fn help() -> bool { 1 }", &["passed"], &["blocked"])]
#[case::called_in_a_range(RIGHT, "(0..help()).len() > 1", "fn help() -> u8 { true }", &["passed"], &["blocked"])]
#[case::called_through_a_constant(RIGHT, "HELP(); true", "fn help() { 1 } const HELP: fn() = help;", &[], &[])]
#[case::called_under_another_name(RIGHT, "aid(); true", "use self::help as aid; fn help() { 1 }", &[], &[])]
#[case::unused_helper(RIGHT, CALLS, "fn help(x) {}", &["passed"], &["passed"])]
#[case::second_error_shows_later("let x = ; true", "let y = 1; y = 2; true", "", &[], &[])]
#[case::called_by_a_macro("m!()", "nothing", "macro_rules! m { () => { has_any_row_threat(&Board::new(0)) } }", &[], &[])]
#[case::unclosed_brace(RIGHT, "if true {", "", &[], &[])]
fn the_functions_that_compile_are_graded(
    #[case] one: &str,
    #[case] any: &str,
    #[case] rest: &str,
    #[case] of_one: &[&str],
    #[case] of_any: &[&str],
) {
    let checkout = Checkout::fresh();
    let (macros, rest) = if rest.starts_with("macro") {
        (rest, "")
    } else {
        ("", rest)
    };
    let report = report(checkout.write(ROWS, format!("{macros}\n{}", file(one, any, rest))));
    assert_eq!(report["status"], "error");
    assert_eq!(
        (&statuses(&report, ONE)[..], &statuses(&report, ANY)[..]),
        (of_one, of_any),
        "{report:#}"
    );
}

#[test]
fn a_changed_signature_costs_only_its_own_function() {
    let checkout = Checkout::fresh();
    let text = file(RIGHT, "0", "").replace("(board: &Board) -> bool", "(board: &Board) -> u8");
    assert_eq!(
        statuses(&report(checkout.write(ROWS, text)), ONE),
        ["passed"]
    );
    xtask(&checkout, "check 1").assert_says(1, "has_row_threat passes");
}

#[test]
fn an_unclosed_brace_is_traced_to_its_line() {
    let checkout = Checkout::fresh();
    checkout.write(
        ROWS,
        file(
            "for _ in 0..1 {\n        if true {\n            return true;\n    }\n    false",
            CALLS,
            "",
        ),
    );
    xtask(&checkout, "check 1").assert_says(1, "the `{` on line 4");
}

#[test]
fn all_of_std_may_be_imported_beside_a_print() {
    let checkout = Checkout::fresh();
    let text = file(
        &format!("println!(\"{{}}\", cmp::max(1, 2)); {RIGHT}"),
        CALLS,
        "use std::*;",
    );
    assert_eq!(report(checkout.write(ROWS, text))["status"], "passed");
}

#[rstest]
#[case("pub fn two() -> usize { \"2\" }")]
#[case("pub fn two() -> usize {")]
fn an_error_in_helpers_hides_none_of_the_exercises_own(#[case] helpers: &str) {
    let checkout = Checkout::fresh();
    checkout.write("exercises/helpers.rs", helpers);
    checkout.write(
        ROWS,
        file("crate::helpers::two() > row", "board.len() > 1", ""),
    );
    let message = report(&checkout)["message"].to_string();
    assert!(
        message.contains("helpers.rs does not compile")
            && message.contains("01_rows.rs does not compile"),
        "{message}"
    );
}

#[test]
fn hint_helps_with_a_compile_error_and_spends_nothing() {
    let checkout = Checkout::fresh();
    checkout.write(ROWS, file("board.len() > row", CALLS, ""));
    let finished = xtask(&checkout, "hint 1");
    finished.assert_says(0, "a `Board` offers no `len`");
    assert!(!finished.stdout.contains("Hint 1"));
    let finished = xtask(checkout.write(ROWS, file("false", CALLS, "")), "hint 1");
    assert!(finished.stdout.contains("Hint 1") && !finished.stdout.contains("Hint 2"));
}

#[rstest]
fn a_change_to_what_is_given_is_pointed_out(
    #[values("exercises/given/src/board.rs", "tests/01_rows.rs")] path: &str,
) {
    let checkout = Checkout::fresh();
    let text = checkout.read(path);
    assert_eq!(
        xtask(checkout.write(path, text.replace('\n', "\r\n")), "check 1").stderr,
        ""
    );
    let stderr = xtask(checkout.write(path, text + "// mine\n"), "check 1").stderr;
    assert!(stderr.contains(&format!("git restore {path}")), "{stderr}");
}

#[test]
fn each_recognised_compile_error_is_in_the_catalogue() {
    let catalogue =
        files::read_text(&workspace().join("solutions/catalogue/compile_errors.toml")).unwrap();
    for id in grader::compile_mistakes::ids() {
        assert!(catalogue.contains(&format!("id = \"{id}\"")), "{id}");
    }
}
