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
#[case::caller_is_blocked("nothing", CALLS, "", &[], &["blocked", "passed"])]
#[case::independent("nothing", ALONE, "", &[], &["passed"])]
#[case::broken_helper(RIGHT, "help()", "fn help() -> bool { 1 }", &["passed"], &["blocked"])]
#[case::helper_named_as_a_parameter(RIGHT, "row()", "fn row() -> bool { 1 }", &["passed"], &["blocked"])]
#[case::broken_method(RIGHT, "S::any()", "struct S; impl S { fn any() -> bool { 1 } }", &["passed"], &["blocked"])]
#[case::broken_signature(RIGHT, "help(1)", "fn help(x) -> bool { true }", &["passed"], &["blocked"])]
#[case::broken_constant(RIGHT, "ANY", "const ANY: bool = 1;", &["passed"], &["blocked"])]
#[case::called_through_a_constant(RIGHT, "HELP(); true", "fn help() { 1 } const HELP: fn() = help;", &["passed"], &["blocked"])]
#[case::hiding_an_import(RIGHT, "min(true, false)", "use std::cmp::*; fn min(a, b) {}", &["passed"], &[])]
#[case::unused_helper(RIGHT, CALLS, "fn count(x) {}", &["passed"], &["passed"])]
#[case::unused_import(RIGHT, CALLS, "use std::colections::HashSet;", &["passed"], &["passed"])]
#[case::used_by_own_tests(RIGHT, "nothing", "#[cfg(test)] pub mod tests { #[test] fn any() { super::has_any_row_threat; } }", &["passed"], &[])]
#[case::second_error_shows_later("let x = ; true", "let y = 1; y = 2; true", "", &[], &[])]
#[case::called_by_a_macro("m!()", "nothing", "macro_rules! m { () => { has_any_row_threat(&Board::new(0)) } }", &["blocked"], &[])]
#[case::unclosed_parenthesis(RIGHT, "(0..board.size().any(|_| true)", "", &["passed"], &[])]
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
fn a_file_that_cannot_be_divided_says_so() {
    let checkout = Checkout::fresh();
    checkout.write(ROWS, file(RIGHT, "if true {", ""));
    xtask(&checkout, "check 1").assert_says(1, "no function in the file was tested");
}

#[test]
fn a_long_module_of_tests_is_no_obstacle() {
    let checkout = Checkout::fresh();
    let test = |index| format!("#[test] fn any_{index}() {{ {ANY}(&Board::new(1)); }}\n");
    let tests: String = (0..4000).map(test).collect();
    let rest = format!("#[cfg(test)] mod tests {{ use super::*;\n{tests} }}");
    let report = report(checkout.write(ROWS, file(RIGHT, "nothing", &rest)));
    assert_eq!(statuses(&report, ONE), ["passed"]);
}

#[test]
fn the_compilers_help_is_kept_beside_the_kits_note() {
    let checkout = Checkout::fresh();
    let finished = xtask(
        checkout.write(ROWS, file("board.size > row", CALLS, "")),
        "check 1",
    );
    finished.assert_says(1, "board.size() > row");
    finished.assert_says(1, "A `Board` has only these methods");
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
    finished.assert_says(0, "A `Board` has only these methods");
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
fn each_recognised_compile_error_has_a_near_miss_in_the_catalogue() {
    let catalogue =
        files::read_text(&workspace().join("solutions/catalogue/compile_errors.toml")).unwrap();
    for id in grader::compile_mistakes::ids() {
        let mut entries = catalogue.split("[[compile_error]]");
        let entry = entries.find(|entry| entry.contains(&format!("id = \"{id}\"")));
        assert!(
            entry.is_some_and(|entry| entry.contains("near_miss")),
            "{id}"
        );
    }
}
