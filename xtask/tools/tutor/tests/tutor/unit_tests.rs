//! `test`: the student's own `#[test]` functions.

use testkit::{Checkout, Finished};

use crate::TUTOR;

fn test_with(added: &str) -> Finished {
    let checkout = Checkout::fresh().impatient();
    let solution = checkout.read("solutions/07_find_queens.rs");
    checkout.write("exercises/07_find_queens.rs", solution + added);
    checkout.write("exercises/01_rows.rs", "this does not compile");
    let mut command = checkout.command(TUTOR);
    Finished::of(command.args(["test", "7"]))
}

#[test]
fn passes_failures_and_prints_are_shown_whatever_other_files_hold() {
    let Finished { stdout, status, .. } = test_with(
        "#[test] fn mine() { println!(\"hello\"); assert!(find_queens(4).is_some()) }
         #[cfg(test)] mod tests { #[test] fn wrong() { super::find_queens(2).unwrap(); } }",
    );
    for text in ["1 passed, 1 failed", "hello", "at exercises/07_find_q"] {
        assert!(stdout.contains(text), "{stdout}");
    }
    assert_eq!(status, 0);
}

#[test]
fn a_file_with_no_tests_gets_an_example_that_works() {
    let stdout = test_with("").stdout;
    let example = stdout.split("\n\n").nth(1).unwrap();
    assert!(test_with(example).stdout.contains("1 passed, 0 failed"));
}

#[test]
fn many_loud_failures_fit_a_screen_and_doc_tests_get_a_word() {
    let loud =
        |n| format!("#[test] fn t{n}() {{ (0..99).for_each(|i| println!(\"{{i}}\")); panic!() }}");
    let tests: String = (0..9).map(loud).collect();
    let finished = test_with(&format!("/// ```\n/// 1;\n/// ```\n{tests}"));
    finished.assert_says(0, "0 passed, 9 failed");
    finished.assert_says(0, "comments are not run");
    assert!(finished.stdout.lines().count() < 24, "{finished:?}");
    let plain = test_with("/// ```text\n/// Q.\n/// ```\n#[test] fn fine() {}");
    assert!(!plain.stdout.contains("not run"), "{plain:?}");
}

#[test]
fn a_test_that_hangs_is_named() {
    let stdout = test_with("#[test] fn endless() { loop {} }").stdout;
    assert!(stdout.contains("stopped during `endless`"));
}

#[test]
fn a_test_that_does_not_compile_cannot_run() {
    let finished = test_with("#[test] fn typo() { nothing() }");
    assert!(finished.stdout.contains("does not compile"));
    assert_eq!(finished.status, 2);
}

/// `cases` are the picture, the call's arguments after the board, and the expected answer.
fn judged(id: &str, line: &str, cases: &[(&str, &str, bool)]) -> Finished {
    let checkout = Checkout::fresh();
    let file = format!("exercises/{id}.rs");
    let mut text = checkout.read(&file) + "#[cfg(test)] mod tests { use super::*;\n";
    for (index, (picture, arguments, expected)) in cases.iter().enumerate() {
        let any = if arguments.is_empty() { "any_" } else { "" };
        let call = format!("has_{any}{line}_threat(&{picture:?}.parse().unwrap(), {arguments})");
        text += &format!("#[test] fn case_{index}() {{ assert_eq!({call}, {expected}); }}\n");
    }
    checkout.write(&file, text + "}");
    Finished::of(checkout.command(TUTOR).args(["test", id]))
}

#[test]
fn tests_are_judged_while_the_functions_are_still_to_do() {
    let cases = [
        ("Q../.../...", "0, 0", false),
        ("Q../.../..Q", "2, 2", true),
        ("Q../.Q./..Q", "0, 0", true),
        (".../Q../.Q.", "", true),
    ];
    judged("03_diagonals", "diagonal", &cases).assert_says(0, "catch 6 of 6 mistakes");
    let fewer = judged("03_diagonals", "diagonal", &cases[..2]);
    fewer.assert_says(0, "catch 4 of 6 mistakes");
    fewer.assert_says(0, "a function that treats three pieces as no threat");
}

#[test]
fn a_test_that_expects_a_wrong_answer_is_named_and_catches_nothing() {
    let finished = judged("02_columns", "column", &[("Q./Q.", "0", false)]);
    finished.assert_says(0, "`tests::case_0` fails even with a right function");
    finished.assert_says(0, "catch 0 of 6 mistakes");
}

#[test]
fn a_test_that_writes_straight_to_the_output_hides_no_later_one() {
    let checkout = Checkout::fresh();
    let tests = r#"#[test] fn first() { std::io::Write::write_all(&mut std::io::stdout(), b"\n\n").unwrap() }
        #[test] fn second() { assert!(has_row_threat(&Board::new(1), 0)) }"#;
    checkout.write(
        "exercises/01_rows.rs",
        checkout.read("solutions/01_rows.rs") + tests,
    );
    Finished::of(checkout.command(TUTOR).args(["test", "1"])).assert_says(0, "`second` fails");
}
