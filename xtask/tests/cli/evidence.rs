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

/// Model-written attempts, each with its faulty lines. Where those never run in the smallest
/// failing call, the line is the one that keeps them from running.
#[rstest]
#[case("03-double-step", &[31, 34])]
#[case("04-stuck-at-the-edge", &[17, 21])]
#[case("05-full-test-inside-loop", &[17])]
#[case("05-recursive-result-ignored", &[26, 28])]
#[case("06-placed-never-grows", &[24, 26])]
#[case("07-returns-first-result", &[30])]
#[case("08-count-dropped-no-return", &[37, 41])]
#[case("08-inner-loop-from-y", &[31, 34])]
#[case("08-never-steps-back", &[44])]
#[case("08-one-for-i", &[14])]
#[case("08-previous-row-only", &[20])]
#[case("08-total-overwritten", &[13])]
#[case("08-unmark-shared-squares", &[17, 33])]
#[case("08-vec-never-popped", &[12, 13])]
#[case("10-no-edge-mask", &[17])]
fn a_faulty_line_is_quoted_on_one_screen(#[case] name: &str, #[case] faulty: &[u64]) {
    let (checkout, number) = (Checkout::fresh().impatient(), &name[..2]);
    let stubs = testkit::files_under(&checkout.path("exercises"));
    let stub = stubs.iter().find(|file| file.starts_with(number)).unwrap();
    let attempt = format!("xtask/tests/cli/attempts/{name}.rs");
    checkout.copy_in(
        &testkit::workspace().join(attempt),
        &format!("exercises/{stub}"),
    );

    let finished = check(&checkout, &[number]);
    finished.assert_fits();
    assert!(finished.stdout.lines().count() < 24, "{}", finished.stdout);
    let quoted = finished.stdout.lines().filter_map(|line| {
        let (number, _code) = line.split_once(" | ")?;
        number.trim().parse::<u64>().ok()
    });
    let quoted: Vec<u64> = quoted.collect();
    assert!(quoted.len() <= 4, "{}", finished.stdout);
    assert!(
        quoted.iter().any(|line| faulty.contains(line)),
        "{}",
        finished.stdout
    );
}

#[rstest]
#[case::half_the_columns(
    "08_count_queens",
    "0..board.size()",
    "0..board.size() / 2",
    "never",
    "for column in"
)]
#[case::dropped_result(
    "08_count_queens",
    "count += count_from(board, row + 1);",
    "count_from(board, row + 1);",
    "nothing uses that value",
    "count_from("
)]
#[case::dropped_break(
    "09_search",
    "on_solution)?;",
    "on_solution);",
    "returned Break for this board",
    "search(&board"
)]
#[case::loop_with_no_board(
    "10_bit_masks",
    "safe &= !queen;",
    "",
    "This loop did not end",
    "while safe != 0"
)]
fn the_finding_and_its_lines_are_in_the_json(
    #[case] id: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] says: &str,
    #[case] code: &str,
) {
    let checkout = edited(id, &[(old, new)]);
    let failure = shown_failure(&checkout, id);
    let evidence = failure["evidence"].as_array().unwrap();
    let is_said = |entry: &Value| entry["says"].as_str().unwrap().contains(says);
    assert!(evidence.iter().any(is_said), "{failure:#}");
    let source = checkout.read(&format!("exercises/{id}.rs"));
    let lines: Vec<_> = source.lines().collect();
    let mut quoted = evidence.iter().filter_map(|entry| entry["line"].as_u64());
    assert!(
        quoted.any(|line| lines[line as usize - 1].contains(code)),
        "{failure:#}"
    );
}

#[test]
fn a_piece_left_by_continue_is_not_called_a_missing_step_back() {
    let checkout = Checkout::fresh();
    let search = "use queens::Board;
        fn go(board: &mut Board, row: usize) -> u64 {
            if row == board.size() { return 1; }
            let mut total = 0;
            for column in 0..board.size() {
                board.place(row, column);
                if crate::threats::has_column_threat(board, column) { continue; }
                total += go(board, row + 1);
                board.remove(row, column);
            }
            total
        }
        go(&mut Board::new(n), 0)";
    check(checkout.fill("06_count_rooks", search), &["6"]).assert_says(1, "still on the board");
}

#[test]
fn a_mistake_is_not_named_against_the_facts() {
    let checkout = edited(
        "06_count_rooks",
        &[("0..board.size()", "0..board.size().div_ceil(2)")],
    );
    let finished = check(&checkout, &["6"]);
    finished.assert_says(1, "but never (1, 1)");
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
}

#[test]
fn a_hang_is_shown_before_a_wrong_answer_with_no_wrong_step() {
    let checkout = Checkout::fresh().impatient();
    checkout.fill("06_count_rooks", "while n == 3 {} 1");
    check(&checkout, &["6"]).assert_says(1, "count_rooks(3) was still running");
    check(&checkout, &["6", "--all"]).assert_says(1, "count_rooks(2) returned 1");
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
