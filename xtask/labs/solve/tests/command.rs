//! The real program, run as `cargo xtask solve` runs it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use rstest::rstest;
use serde_json::{Value, json};

fn start(arguments: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_queens-solve"))
        .arg("solve")
        .args(arguments.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[track_caller]
fn answer(arguments: &str) -> String {
    let output = start(arguments).wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn first_line(stream: impl Read) -> String {
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

#[rstest]
#[case(
    "4",
    "    0 1 2 3\n  0 . Q . .\n  1 . . . Q\n  2 Q . . .\n  3 . . Q .\n"
)]
#[case("2 --rooks", "    0 1\n  0 R .\n  1 . R\n")]
#[case("0", "The empty board.\n")]
#[case("3", "0 ways to place 3 queens\n")]
#[case("8 --count", "92 ways to place 8 queens\n")]
#[case("8 --count --rooks", "40320 ways to place 8 rooks\n")]
#[case(
    "8 --unique",
    "12 ways to place 8 queens\n(turned and flipped copies count as one)\n"
)]
#[case("1 --all", "Placement 1\n    0\n  0 Q\n\n1 way to place 1 queen\n")]
fn text(#[case] arguments: &str, #[case] expected: &str) {
    assert_eq!(answer(arguments), expected);
}

#[rstest]
#[case("8 --count --threads 2", json!({"version": 1, "size": 8, "count": 92}))]
#[case("4", json!({"version": 1, "size": 4, "pieces": [[0, 1], [1, 3], [2, 0], [3, 2]]}))]
#[case("0", json!({"version": 1, "size": 0, "pieces": []}))]
#[case("2", json!({"version": 1, "size": 2, "pieces": null}))]
#[case("3 --all", json!({"version": 1, "size": 3, "placements": [], "count": 0}))]
#[case("2 --all --rooks", json!({"version": 1, "size": 2, "piece": "rook", "count": 2,
    "placements": [[[0, 0], [1, 1]], [[0, 1], [1, 0]]]}))]
#[case("4 --all --unique", json!({"version": 1, "size": 4, "unique": true, "count": 1,
    "placements": [[[0, 1], [1, 3], [2, 0], [3, 2]]]}))]
#[case("8 --unique --rooks",
    json!({"version": 1, "size": 8, "piece": "rook", "unique": true, "count": 5282}))]
fn json_document(#[case] arguments: &str, #[case] expected: Value) {
    let document = answer(&format!("{arguments} --format json"));
    assert_eq!(serde_json::from_str::<Value>(&document).unwrap(), expected);
}

#[rstest]
fn text_fits_80_columns(#[values("38", "39", "34 --rooks --unique", "--help")] arguments: &str) {
    let text = answer(arguments);
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
}

#[test]
fn a_million_queens_are_listed() {
    let text = answer("1000000");
    let squares = text.lines().filter(|line| line.starts_with('('));
    assert_eq!(squares.count(), 1_000_000);
}

#[rstest]
#[case("-1", "cannot be negative")]
#[case("eight", "whole number")]
#[case("8.5", "whole number")]
#[case("\x1b[2J", r#""\u{1b}[2J""#)]
#[case("10000001", "from 0 to 10000000")]
#[case("99999999999999999999999", "too large")]
#[case("23 --count", "from 0 to 22")]
#[case("23 --unique", "from 0 to 22")]
#[case("35 --count --rooks", "from 0 to 34")]
#[case("33 --all", "from 0 to 32")]
#[case("8 --count --threads 0", "--threads")]
#[case("8 --count --all", "cannot be used with")]
fn bad_input_is_refused(#[case] arguments: &str, #[case] reason: &str) {
    let output = start(arguments).wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(2), vec![]));
    assert!(message.starts_with("error: "), "{message}");
    assert!(message.contains(reason), "{message}");
    assert!(message.lines().all(|line| line.len() <= 80), "{message}");
}

#[test]
fn a_huge_listing_starts_at_once_and_ends_quietly_with_its_reader() {
    let mut child = start("20 --all");
    assert_eq!(first_line(child.stdout.take().unwrap()), "Placement 1");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_long_count_shows_progress_and_an_estimate() {
    let mut child = start("19 --count --threads 1");
    let line = first_line(child.stderr.take().unwrap());
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(line.contains("% after") && line.ends_with("left"), "{line}");
}

#[test]
fn the_help_gives_the_real_limits() {
    use queens_solve::{Placements, count, rooks};
    let (all, queens, rooks) = (Placements::MAX_SIZE, count::MAX_SIZE, rooks::MAX_SIZE);
    let limits = format!("{all} for --all, {queens} to count queens, {rooks} rooks");
    assert!(answer("--help").contains(&limits));
}
