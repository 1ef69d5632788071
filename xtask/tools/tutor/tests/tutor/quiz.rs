//! `quiz`: questions on the student's own run.

use serde_json::Value;
use testkit::{Checkout, Finished};

use crate::TUTOR;

fn questions(checkout: &Checkout, seed: &str) -> Vec<Value> {
    let words = ["quiz", "8", "--format", "json", "--seed", seed];
    let document = Finished::of(checkout.command(TUTOR).args(words)).json();
    document["questions"].as_array().unwrap().clone()
}

#[test]
fn the_seed_chooses_the_questions() {
    let checkout = Checkout::solved();
    let first = questions(&checkout, "1");
    assert!(first.len() >= 3, "{first:#?}");
    assert_eq!(questions(&checkout, "1"), first);
    assert_ne!(questions(&checkout, "2"), first);
}

#[test]
fn the_key_is_accepted_and_a_wrong_answer_shows_its_moment() {
    let checkout = Checkout::solved();
    let questions = questions(&checkout, "1");
    let answers = questions
        .iter()
        .map(|question| question["answer"].as_str().unwrap());
    let typed = answers.into_iter().collect::<Vec<_>>().join("\n");
    let take =
        |typed: &str| Finished::with_input(checkout.command(TUTOR).args(["quiz", "8"]), typed);
    let count = questions.len();
    take(&typed).assert_says(0, &format!("You got {count} of {count} right"));
    let wrong = take("no idea\n");
    wrong.assert_says(0, "Above is that moment");
    wrong.assert_says(0, "count_from(");
}

#[test]
fn a_stub_gets_a_reason_and_no_questions() {
    let checkout = Checkout::fresh();
    assert!(questions(&checkout, "1").is_empty());
    let finished = Finished::of(checkout.command(TUTOR).args(["quiz", "8"]));
    finished.assert_says(0, "cargo xtask check 8");
}
