//! `try`: the student's answer beside the right one.

use std::fs;

use testkit::{Checkout, Finished};

use crate::TUTOR;

fn run(checkout: &Checkout, words: &[&str]) -> Finished {
    let mut command = checkout.command(TUTOR);
    Finished::of(command.arg("try").args(words))
}

/// The copy that a student has.
fn without_solutions(checkout: Checkout) -> Checkout {
    fs::remove_dir_all(checkout.path("solutions")).unwrap();
    checkout
}

#[test]
fn a_board_alone_finds_the_line_that_goes_wrong() {
    let checkout = without_solutions(Checkout::fresh());
    let only_onwards = "println!(\"from {row} {column}\\x1b[2J\");
        let squares = (row..board.size()).zip(column..board.size());
        squares.filter(|&(r, c)| board.is_occupied(r, c)).count() >= 2";
    checkout.fill("03_diagonals", only_onwards);
    checkout.fill("03_diagonals", "board.size() > 2");
    insta::assert_snapshot!(run(&checkout, &["3", "Q../.Q./..."]).stdout);
    let stdout = run(&checkout, &["3", "100", "010", "000", "0", "0"]).stdout;
    assert!(stdout.contains("✓ has_diagonal_threat(&board, 0, 0)"));
    let stdout = run(&checkout, &["3", "has_any_diagonal_threat", "--/-Q"]).stdout;
    assert!(stdout.starts_with("✓ has_any_diagonal_threat"), "{stdout}");
}

#[test]
fn right_answers_past_the_tests_need_no_solutions() {
    let checkout = without_solutions(Checkout::fresh());
    checkout.fill("06_count_rooks", "n as u64");
    checkout.fill("07_find_queens", "(n > 99).then(|| Board::new(n))");
    checkout.fill("08_count_queens", "n as u64");
    for (words, text) in [
        (["8", "6"], "returned 6. The right answer is 4."),
        (["8", "10"], "is 724."),
        (["6", "10"], "is 3628800."),
        (["7", "12"], "but 12 queens can be placed"),
        (["7", "3"], "✓ find_queens(3)"),
        (["8", "40"], "does not know the right answer"),
    ] {
        let stdout = run(&checkout, &words).stdout;
        assert!(stdout.contains(text), "{stdout}");
    }
}

#[test]
fn earlier_exercises_run_where_they_pass_and_stand_ins_elsewhere() {
    let checkout = Checkout::fresh();
    for (id, name) in [("02_columns", "column"), ("03_diagonals", "diagonal")] {
        let file = format!("exercises/{id}.rs");
        let spoken = format!("-> bool {{ println!(\"my {name}\");");
        checkout.solve(id).edit(&file, "-> bool {", &spoken);
    }
    checkout.edit("exercises/03_diagonals.rs", ">= 2", ">= 3");
    let stdout = run(checkout.solve("07_find_queens"), &["7", "4"]).stdout;
    let words = stdout.replace('\n', " ");
    assert!(words.contains("your own 02_columns, and with stand-ins for 03_diagonals and 04"));
    assert!(stdout.contains("✓ find_queens(4)"), "{stdout}");
    assert!(stdout.contains("| my column") && !stdout.contains("my diagonal"));
}

#[test]
fn a_helper_and_a_test_of_the_students_own_can_be_called_and_traced() {
    let checkout = Checkout::fresh();
    let (file, helpers) = ("exercises/05_find_rooks.rs", "exercises/helpers.rs");
    let own = "fn factorial(n: u64) -> u64 { if n == 0 { 1 } else { n * factorial(n - 1) } }
        #[test] fn mine() { assert_eq!(factorial(3), crate::helpers::double(3)); }";
    checkout.write(file, checkout.read(file) + own);
    checkout.write(helpers, "pub fn double(n: u64) -> u64 { 2 * n }");
    run(&checkout, &["5", "factorial", "4"]).assert_says(0, "24");
    run(&checkout, &["5", "double", "21"]).assert_says(0, "42");
    let traced = Finished::of(checkout.command(TUTOR).args(["trace", "5", "mine"]));
    traced.assert_says(0, "factorial(3) returns 6");
}

#[test]
fn bad_words_are_refused_with_their_cause() {
    let checkout = Checkout::fresh();
    for (words, cause) in [
        (&["3", "Q../.Q/..."][..], "row 1 has length 2"),
        (&["3", "Q.", ".x"], "row 1 has 'x' in column 1"),
        (&["3", "Q./..", "0", "2"], "2 is off this 2×2 board"),
        (&["3", "Q./..", "0"], "`column` is missing"),
        (&["1", "100000000000"], "at most 22×22"),
        (&["8", "-1"], "must be 0, 1, 2"),
        (&["8", "4", "4"], "too many values"),
        (&["8", "--html"], "has no option --html"),
        (&["Q./.Q"], "name the exercise first"),
        (&[], "name an exercise"),
    ] {
        let Finished { status, stderr, .. } = run(&checkout, words);
        assert!(status == 2 && stderr.contains(cause), "{words:?}: {stderr}");
    }
}

#[test]
fn a_call_that_the_exercise_does_not_ask_for_is_not_held_against_the_student() {
    let checkout = Checkout::solved().impatient();
    for words in [&["8", "18"][..], &["search", "3", "bishops", "None"]] {
        let stdout = run(&checkout, words).stdout;
        assert!(stdout.contains("No test makes this call") && !stdout.contains('✗'));
    }
}

#[test]
fn other_calls_are_judged_by_the_solution_if_there_is_one() {
    let checkout = Checkout::solved();
    let words = ["middle_first", "70,80,90"];
    assert!(
        run(&checkout, &words)
            .stdout
            .contains("a right answer: vec![80, 90, 70]")
    );
    let stdout = run(&without_solutions(checkout), &words).stdout;
    assert!(
        stdout.starts_with("? middle_first([70, 80, 90])"),
        "{stdout}"
    );
}
