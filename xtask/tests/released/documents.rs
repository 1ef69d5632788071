//! The JSON documents that scripts read.

use rstest::rstest;

use crate::{assert_extends, released_course, sample, xtask};

#[test]
fn check_reports_every_status_as_released() {
    let checkout = released_course();
    checkout.copy_in(&sample("handout/exercises"), "exercises");
    let finished = xtask(&checkout, "check --format json");
    assert_eq!(finished.status, 1);
    let report = finished.json();
    assert_extends(&report, "documents/check.json");
    assert_extends(&report, "3ef5f6d/check.json");
    let tests = report["exercises"][0]["tests"].as_array().unwrap();
    let shown = tests.iter().find(|test| test["simplest"] == true).unwrap();
    assert!(shown["evidence"][0]["line"].is_u64(), "{shown}");
}

#[rstest]
#[case("solve 6 --format json", "documents/solve-one.json")]
#[case("solve 8 --count --format json", "documents/solve-count.json")]
#[case("solve 4 --all --format json", "documents/solve-all.json")]
fn solve_answers_as_released(#[case] arguments: &str, #[case] document: &str) {
    assert_extends(&xtask(&released_course(), arguments).json(), document);
}

#[test]
fn play_reports_a_refused_move_as_released() {
    let checkout = released_course();
    let finished = xtask(&checkout, "play 5 --moves (0,1)(1,1) --format json");
    assert_eq!(finished.status, 1);
    assert_extends(&finished.json(), "documents/play.json");
}
