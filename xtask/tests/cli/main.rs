//! Drives the real `xtask` on throwaway copies of the course.

mod cache;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod compile_errors;
mod evidence;
mod explanations;
mod files;
mod isolation;
mod machine;
mod misbehaviour;
mod office_hours;
mod stepping;

use serde_json::Value;
use testkit::{Checkout, Finished};

use self::common::{command, xtask};

/// What a student sees, which must fit their terminal.
#[track_caller]
fn screen(checkout: &Checkout, words: &str) -> String {
    let Finished { stdout, stderr, .. } = xtask(checkout, words);
    let screen = stdout + &stderr;
    assert!(
        screen.lines().all(|line| line.chars().count() <= 80),
        "{screen}"
    );
    screen
}

/// The JSON report on one exercise.
#[track_caller]
fn report(checkout: &Checkout, id: &str) -> Value {
    xtask(checkout, &format!("check {id} --format json")).json()["exercises"][0].take()
}

#[track_caller]
fn main_failure(report: &Value) -> &Value {
    let mut tests = report["tests"].as_array().unwrap().iter();
    let failure = tests.find(|test| test["simplest"] == true);
    failure.unwrap_or_else(|| panic!("no failure in {report:#}"))
}

/// Each of the assigned exercises that has not passed, as `id status`.
#[track_caller]
fn unfinished(checkout: &Checkout) -> Vec<String> {
    let report = xtask(checkout, "check --format json").json();
    let exercises = report["exercises"].as_array().unwrap();
    assert_eq!(exercises.len(), 8);
    let describe = |e: &Value| format!("{} {}", e["id"], e["status"]).replace('"', "");
    exercises
        .iter()
        .filter(|e| e["status"] != "passed")
        .map(describe)
        .collect()
}
