//! `growth` on a copy of the course. Only counted work is asserted, never a time.

use std::fs;

use rstest::rstest;
use testkit::{Checkout, Finished};

use crate::TUTOR;

/// Far more than any test needs, so that `--up-to` decides where a table ends.
const AMPLE: &str = "--budget 600";

fn growth(checkout: &Checkout, words: &str) -> Finished {
    let mut command = checkout.command(TUTOR);
    Finished::of(command.arg("growth").args(words.split_whitespace()))
}

fn handout() -> Checkout {
    let checkout = Checkout::fresh();
    fs::remove_dir_all(checkout.path("solutions")).unwrap();
    checkout
}

/// A handout whose `count_rooks` looks at a board `looks` times.
fn looking(looks: &str) -> Checkout {
    let checkout = handout();
    let body = format!(
        "let (board, n) = (queens::Board::new(1), n as u64);
         (0..{looks}).filter(|_| board.is_occupied(0, 0)).count() as u64"
    );
    checkout.fill("06_count_rooks", &body);
    checkout
}

#[track_caller]
fn assert_says(finished: &Finished, status: i32, words: &str) {
    finished.assert_says(status, words);
    finished.assert_fits();
}

#[rstest]
#[case::constant("5", 16, "constant")]
#[case::linear("10 * n", 64, "grows like n:")]
#[case::quadratic("n * (n + 1) / 2", 64, "grows like n²:")]
#[case::cubic("n * n * n", 32, "grows like n³:")]
#[case::exponential(
    "3u64.pow(n as u32)",
    11,
    "exponential: each step in n costs 3.0 times"
)]
#[case::factorial("(1..=n).product::<u64>()", 9, "factorial")]
#[case::irregular("1 + 99 * (n % 2)", 12, "cannot tell: the cost follows no")]
#[case::short("n", 5, "cannot tell: too few")]
fn known_growth_is_named(#[case] looks: &str, #[case] up_to: usize, #[case] verdict: &str) {
    let measured = growth(&looking(looks), &format!("6 --up-to {up_to} {AMPLE}"));
    assert_says(&measured, 0, &format!("by calls: {verdict}"));
    assert_says(&measured, 0, "yours is measured alone");
    assert_says(&measured, 0, "your code does not pass yet");
}

#[rstest]
#[case(1, 64)]
#[case(2, 64)]
// These solutions start a line at each square of two edges, and so look at the longest twice.
#[case(3, 72)]
#[case(4, 72)]
fn threat_functions_get_a_full_line_and_no_threat(#[case] exercise: usize, #[case] looks: u64) {
    let csv = growth(
        &Checkout::solved(),
        &format!("{exercise} --up-to 8 --format csv {AMPLE}"),
    );
    let rows = csv
        .stdout
        .lines()
        .map(|line| line.split(',').collect::<Vec<_>>());
    let calls = rows
        .filter(|row| row[2] == "8")
        .map(|row| format!("{} {}", row[1], row[3]));
    let wanted = [8, looks].map(|count| [format!("yours {count}"), format!("solution {count}")]);
    assert_eq!(calls.collect::<Vec<_>>(), wanted.concat(), "{csv:#?}");
}

#[test]
fn a_wasteful_answer_stands_beside_the_solution() {
    let checkout = Checkout::solved();
    let once = "(0..board.size()).any(|row| has_row_threat(board, row))";
    let each_square = format!("(0..board.size()).any(|_| {once})");
    checkout.edit("exercises/01_rows.rs", once, &each_square);
    let measured = growth(&checkout, &format!("1 --up-to 48 {AMPLE}"));
    assert_says(&measured, 0, "48 110,592 2,304");
    assert_says(&measured, 0, "yours: by calls: grows like n³");
    assert_says(&measured, 0, "solution: by calls: grows like n²");
    assert_says(&measured, 0, "would take about");
    assert!(!measured.stdout.contains("does not pass"));
}

#[test]
fn a_stand_in_counts_as_one_call() {
    let checkout = handout();
    let body = "crate::threats::has_any_row_threat(&queens::Board::new(n)) as u64";
    checkout.fill("06_count_rooks", body);
    let csv = growth(&checkout, &format!("6 --up-to 9 --format csv {AMPLE}"));
    assert!(
        csv.stdout
            .starts_with("function,whose,n,board_calls,cpu_ms,status\n")
    );
    assert_says(&csv, 0, "count_rooks,yours,9,2,");
}

#[test]
fn with_no_board_the_chart_shows_time() {
    let checkout = Checkout::solved();
    let measured = growth(&checkout, &format!("bit_masks --up-to 7 {AMPLE}"));
    assert_says(&measured, 0, "it makes no calls on Board");
    let svg = growth(
        &checkout,
        &format!("bit_masks --up-to 4 --format svg {AMPLE}"),
    )
    .stdout;
    assert!(
        svg.starts_with("<svg") && svg.contains("CPU time in ms"),
        "{svg}"
    );
}

#[rstest]
#[case::endless("if n > 8 { loop {} }", "count_rooks,yours,9,,,past_budget")]
#[case::panicking("assert!(n <= 8);", "count_rooks,yours,9,,,failed")]
fn the_size_that_gave_no_answer_is_marked(#[case] trouble: &str, #[case] last_line: &str) {
    let checkout = handout();
    checkout.fill(
        "06_count_rooks",
        &format!("{trouble} (1..=n as u64).product()"),
    );
    let csv = growth(&checkout, "6 --budget 2 --format csv");
    assert_eq!(
        (csv.status, csv.stdout.lines().last()),
        (0, Some(last_line))
    );
}

#[rstest]
#[case::unfinished("8", "count_queens is not finished")]
#[case::broken("6", "06_count_rooks.rs does not compile")]
#[case::no_size("propagate", "there is no n to grow")]
#[case::no_such_exercise("rose", "Did you mean `rows`?")]
#[case::negative("8 --up-to -1", "from 2 to 256")]
#[case::no_budget("8 --budget nan", "from 0.1 to 3600")]
fn what_cannot_be_measured_is_refused(#[case] words: &str, #[case] reason: &str) {
    let checkout = handout();
    checkout.fill("06_count_rooks", "n +");
    let refused = growth(&checkout, words);
    assert_eq!((refused.status, &*refused.stdout), (2, ""));
    let said = refused
        .stderr
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(said.contains(reason), "{said}");
}
