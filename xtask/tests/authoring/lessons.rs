//! Every example and command in the lessons and hints does what the text says.

use course::Course;
use rstest::rstest;
use testkit::Checkout;

use crate::{code_blocks, xtask};

const LESSONS: &str = include_str!("../../../COURSE.md");

/// Puts each Rust example of `lesson` where the text says, and counts their tests.
fn paste(checkout: &Checkout, file: &str, lesson: &str) -> usize {
    let mut tests = 0;
    for (words, code) in code_blocks(lesson) {
        const USE: &str = "use queens::Board;\n";
        match words[..] {
            ["rust"] => checkout.write(file, checkout.read(file) + &code),
            ["rust", "below-use"] => checkout.edit(file, USE, &format!("{USE}{code}")),
            ["text"] => checkout,
            _ => panic!("a block that no test runs: {code}"),
        };
        tests += code.matches("#[test]").count();
    }
    tests
}

#[test]
fn each_example_compiles_in_its_stub_and_passes_beside_the_solution() {
    let (fresh, solved) = (Checkout::fresh(), Checkout::solved());
    let course = Course::load(fresh.root()).unwrap();
    for exercise in &course.exercises {
        let lesson = course.lesson(exercise).unwrap();
        let (file, number) = (format!("exercises/{}.rs", exercise.id), exercise.number());
        paste(&fresh, &file, &lesson);
        let tests = paste(&solved, &file, &lesson);
        if tests > 0 {
            xtask(&solved, &format!("test {number}"))
                .assert_says(0, &format!("{tests} passed, 0 failed"));
        }
    }
    let verdicts = xtask(&fresh, "check all --format json").json();
    for verdict in verdicts["exercises"].as_array().unwrap() {
        assert_eq!(verdict["status"], "todo", "{verdict:#}");
    }
}

#[test]
fn every_line_fits_a_terminal() {
    for line in LESSONS.lines() {
        assert!(line.chars().count() <= 80, "{line}");
    }
}

fn topic(name: &str) -> &'static str {
    course::lessons::topic(LESSONS, name).unwrap()
}

#[test]
fn the_test_that_is_read_is_a_real_one() {
    let (words, code) = &code_blocks(topic("read-test"))[0];
    let tests = Checkout::fresh().read(words[1]);
    for line in code.lines() {
        assert!(tests.lines().any(|other| other == line), "{line}");
    }
}

#[test]
fn the_failure_that_is_read_is_a_real_one() {
    let checkout = Checkout::fresh();
    checkout
        .solve("01_rows")
        .edit("exercises/01_rows.rs", ">= 2", ">= 1");
    let stdout = xtask(&checkout, "check 1").stdout;
    let (_, shown) = &code_blocks(topic("failure"))[0];
    assert!(stdout.contains(shown), "{stdout}");
}

#[test]
fn the_first_test_of_ones_own_is_judged_as_the_lesson_says() {
    let (words, code) = &code_blocks(topic("own-tests"))[0];
    let checkout = Checkout::fresh();
    checkout.write(words[1], checkout.read(words[1]) + code);
    let finished = xtask(&checkout, "test 1");
    finished.assert_says(0, "0 passed, 1 failed");
    finished.assert_says(0, "catch 1 of 6 mistakes");
    assert!(topic("own-tests").contains("catches one of the six"));
}

#[test]
fn the_table_for_other_languages_is_rust() {
    let rows = topic("python").lines().filter(|row| row.starts_with("| `"));
    let cells = rows.map(|row| row.rsplit('`').nth(1).unwrap().replace("\\|", "|"));
    let statements: String = cells.map(|cell| format!("{cell};\n")).collect();
    let checkout = Checkout::fresh();
    checkout.write(
        "exercises/01_rows.rs",
        format!("#[test] fn table() {{ let (a, b) = (true, false); {statements} }}"),
    );
    xtask(&checkout, "test 1").assert_says(0, "1 passed, 0 failed");
}

#[rstest]
#[case("glossary", "Four lines pass")]
#[case("JavaScript", "v.push(3)")]
#[case("14", "Labelling")]
#[case("recursion", "fn sum_to")]
#[case("borrow", "Its owner keeps it")]
#[case("dereferencing", "cargo xtask lesson 5")]
#[case("stack-overflow", "the stack is full")]
fn lesson_prints_a_section_without_its_markers(#[case] name: &str, #[case] words: &str) {
    let finished = xtask(&Checkout::fresh(), &format!("lesson {name}"));
    finished.assert_says(0, words);
    assert!(!finished.stdout.contains("<!--"));
}

#[test]
fn an_unknown_word_leads_to_the_glossary() {
    xtask(&Checkout::fresh(), "lesson monad").assert_refused("lesson glossary");
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_a_lesson_page_by_page() {
    use testkit::terminal::Terminal;

    let checkout = Checkout::fresh();
    let mut terminal = Terminal::spawn(&crate::command(&checkout, "lesson 5"), 24, 80);
    let first_page = terminal.wait_for("Press Enter");
    assert!(first_page.contains("05_find_rooks: place n rooks"));
    assert!(!first_page.contains("open call"));
    terminal.send("\n");
    terminal.wait_for("open call");
    terminal.send("q\n");
    assert!(terminal.wait_for_exit().success());
    assert!(!terminal.screen().contains("next:"));

    let mut terminal = Terminal::spawn(&crate::command(&checkout, "lesson 5"), 24, 80);
    terminal.send(&"\n".repeat(20));
    terminal.wait_for("Open exercises/05_find_rooks.rs");
    assert!(terminal.wait_for_exit().success());
}

#[cfg(unix)]
#[test]
#[ignore = "builds the labs, and runs their experiments"]
fn each_command_runs() {
    use std::collections::BTreeSet;
    use testkit::terminal::Terminal;

    const MANIFEST: &str = include_str!("../../course/manifest.toml");
    let texts = [LESSONS, MANIFEST].map(|text| text.split("cargo xtask ").skip(1));
    let commands: BTreeSet<String> = texts
        .into_iter()
        .flatten()
        .map(|rest| rest.split(['`', '\n']).next().unwrap().replace(" N", " 3"))
        .collect();
    for words in commands {
        let checkout = Checkout::solved();
        let course = Course::load(checkout.root()).unwrap();
        let lesson = course.lesson(course.exercise("5").unwrap()).unwrap();
        if lesson.contains(&format!("cargo xtask {words}\n")) {
            paste(&checkout, "exercises/05_find_rooks.rs", &lesson);
        }
        let first_screen = match words.as_str() {
            "watch" => "Well done",
            "play 6" => "Solutions left",
            _ => {
                let finished = xtask(&checkout, &words);
                assert_eq!(finished.status, 0, "{words}: {finished:#?}");
                continue;
            }
        };
        // Builds the program, which may take longer than a terminal waits.
        xtask(&checkout, &format!("{words} --help"));
        let mut terminal = Terminal::spawn(&crate::command(&checkout, &words), 24, 80);
        terminal.wait_for(first_screen);
        terminal.send("q");
        assert!(terminal.wait_for_exit().success(), "{words}");
    }
}
