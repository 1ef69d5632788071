//! A failure shows its cause in the student's own code, and says nothing false.

use rstest::rstest;
use serde_json::Value;
use testkit::{Checkout, Finished};

fn check(checkout: &Checkout, arguments: &[&str]) -> Finished {
    Finished::of(
        checkout
            .command(env!("CARGO_BIN_EXE_xtask"))
            .arg("check")
            .args(arguments),
    )
}

/// The solution of `id` after these edits.
fn edited(id: &str, edits: &[(&str, &str)]) -> Checkout {
    let checkout = Checkout::fresh().impatient();
    checkout.solve(id);
    for (old, new) in edits {
        checkout.edit(&format!("exercises/{id}.rs"), old, new);
    }
    checkout
}

fn shown_failure(checkout: &Checkout, id: &str) -> Value {
    let document = check(checkout, &[id, "--format", "json"]).json();
    let mut tests = document["exercises"][0]["tests"].as_array().unwrap().iter();
    tests.find(|test| test["simplest"] == true).unwrap().clone()
}

#[rstest]
#[case::half_the_columns(
    "08_count_queens",
    "0..board.size()",
    "0..board.size() / 2",
    "never placed a piece in column",
    "board.place("
)]
#[case::dropped_result(
    "08_count_queens",
    "count += count_from(board, row + 1);",
    "count_from(board, row + 1); count += 1;",
    "drops what `count_from(…)` gives",
    "count_from("
)]
#[case::warning(
    "09_search",
    "on_solution)?;",
    "on_solution);",
    "the compiler warns",
    "search(&board"
)]
#[case::panic_in_a_helper(
    "05_find_rooks",
    "row == board.size()",
    "row == board.size() - 1 - board.size()",
    "the panic is in `fill_from`",
    "fill_from(&mut board, 0)"
)]
#[case::loop_with_no_board(
    "10_bit_masks",
    "safe &= !queen;",
    "",
    "this loop went round",
    "while safe != 0"
)]
fn a_fact_is_at_its_line_and_the_failure_fits_a_screen(
    #[case] id: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] says: &str,
    #[case] code: &str,
) {
    let checkout = edited(id, &[(old, new)]);
    let failure = shown_failure(&checkout, id);
    let mut facts = failure["evidence"].as_array().unwrap().iter();
    let fact = facts
        .find(|fact| fact["says"].as_str().unwrap().contains(says))
        .unwrap_or_else(|| panic!("{failure:#}"));
    let source = checkout.read(fact["file"].as_str().unwrap());
    let line = source
        .lines()
        .nth(fact["line"].as_u64().unwrap() as usize - 1)
        .unwrap();
    assert!(line.contains(code), "{line}");

    let finished = check(&checkout, &[id]);
    finished.assert_says(1, says);
    finished.assert_fits();
    assert!(finished.stdout.lines().count() < 24, "{}", finished.stdout);
    assert!(
        finished
            .stdout
            .lines()
            .last()
            .unwrap()
            .starts_with("cargo xtask trace")
    );
}

#[test]
fn a_mistake_is_not_named_against_the_facts() {
    let checkout = edited(
        "06_count_rooks",
        &[("0..board.size()", "0..board.size().div_ceil(2)")],
    );
    let finished = check(&checkout, &["6"]);
    finished.assert_says(1, "never placed a piece in column 1");
    assert!(
        !finished.on_one_line().contains("back"),
        "{}",
        finished.stdout
    );
}

#[test]
fn size_0_comes_second_and_does_not_hide_a_known_mistake() {
    let slip = (
        "count_from(&mut Board::new(n), 0)",
        "if n == 0 { return 0 } count_from(&mut Board::new(n), 0)",
    );
    let checkout = edited(
        "08_count_queens",
        &[("board.remove(row, column);", ""), slip],
    );
    let failure = shown_failure(&checkout, "08_count_queens");
    assert_eq!(failure["mistake"], "forgets-remove");
    assert_ne!(failure["call"], "count_queens(0)");
    check(&checkout, &["8"]).assert_says(1, "it also fails for n = 0");
}

#[test]
fn a_hang_is_mentioned_beside_a_wrong_answer() {
    let checkout = Checkout::fresh().impatient();
    checkout.fill("06_count_rooks", "while n == 3 {} 1");
    let finished = check(&checkout, &["6"]);
    finished.assert_says(1, "count_rooks(2) said 1");
    finished.assert_says(1, "it ran out of time");
    finished.assert_says(1, "tests did not run");
}

#[rstest]
#[case(
    "09_search",
    "ControlFlow::Continue(())\n}",
    "ControlFlow::Break(())\n}"
)]
#[case("14_label", "domain[0]", "domain[0] + 1")]
#[case("15_rules", "index + 1..", "index..")]
#[case("16_viable", "!board.is_occupied(row, column)", "true")]
fn no_driver_is_named(#[case] id: &str, #[case] old: &str, #[case] new: &str) {
    let finished = check(&edited(id, &[(old, new)]), &[id, "--all"]);
    assert_eq!(finished.status, 1);
    for driver in [
        "run_search",
        "run_label",
        "allows_row",
        "allowed_boards",
        "_among",
    ] {
        assert!(!finished.stdout.contains(driver), "{}", finished.stdout);
    }
}
