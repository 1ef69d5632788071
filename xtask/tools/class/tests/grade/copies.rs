//! Work that passes without being done, or that is someone else's.

use serde_json::json;
use testkit::{Finished, files_under};

use crate::{Class, count_rooks, factorial};

const WALK: &str = "
    pub fn has_row_threat(board: &queens::Board, row: usize) -> bool {
        let mut seen = 0;
        let mut column = 1;
        while column < board.size() {
            if board.is_occupied(row, column) && seen == 1 { return true; }
            if board.is_occupied(row, column) { seen = 1; }
            column += 1;
        }
        false
    }";
const ANY: &str = "
    pub fn has_any_row_threat(board: &queens::Board) -> bool { todo!(\"{board}\") }";
const SHORT: &str = "
    pub fn has_row_threat(board: &queens::Board, row: usize) -> bool {
        let mut count = 0;
        for column in 1..board.size() { if board.is_occupied(row, column) { count += 1; } }
        count > 1
    }";

/// Takes longer on a larger board, and hides the largest count.
const PADDED_TABLE: &str = "pub fn count_queens(n: usize) -> u64 {
    for step in 0..3_u64.pow(n as u32) { std::hint::black_box(step); }
    *[1, 1, 0, 0, 2, 10, 4, 40, 90 + 2].get(n).unwrap_or(&0)
}";

fn flag_counts(class: &Class) -> Vec<usize> {
    let flags = class.each("/flags");
    let flags = flags.as_array().unwrap().iter();
    flags.map(|flags| flags.as_array().unwrap().len()).collect()
}

#[test]
fn long_wrong_code_that_two_share_is_flagged_and_a_team_counts_once() {
    let class = Class::new();
    let disguised = WALK.replace("seen", "found").replace("; ", "; // mine\n");
    let right = WALK.replace("column = 1", "column = 0");
    let other = WALK.replace("column += 1", "column += 2");
    for (name, code) in [
        ("a", WALK),
        ("b", &disguised),
        ("c", SHORT),
        ("d", SHORT),
        ("e", &right),
        ("f", &right),
        ("red", &other),
    ] {
        class.hand_in(&format!("{name}/01_rows.rs"), format!("{code}{ANY}"));
    }
    class.0.write("roster.csv", "id,team\nx,Red\ny,Red\n");
    class
        .grade("--assigned 1 --roster roster.csv")
        .assert_says(0, "01_rows has the same wrong code from a");
    assert_eq!(flag_counts(&class), [1, 1, 0, 0, 0, 0, 0, 0]);

    let page = class.result("index.html");
    assert!(page.contains(r##"href="#01_rows-copies-0">See them side by side"##));
    assert!(page.contains(r#"id="01_rows-copies-0""#) && !page.contains("copies-1"));

    let for_jplag = files_under(&class.0.path("out/jplag"));
    assert!(for_jplag.contains(&"base/01_rows.rs".to_string()));
    let submissions = for_jplag
        .iter()
        .filter(|name| name.starts_with("submissions/"));
    assert_eq!(submissions.count(), 7);

    let projected = class.result("mistakes.html");
    assert!(projected.contains("4 submissions"), "{projected}");
    assert!(
        !["href", "Red", "points", "seen"]
            .iter()
            .any(|word| projected.contains(word))
    );
}

#[test]
fn the_oracle_under_other_names_is_flagged_and_a_loop_over_pairs_is_not() {
    let class = Class::new();
    let oracle = class.0.read("xtask/runtime/oracle/src/pairs.rs");
    let copied = oracle
        .replace("//!", "//")
        .replace("Line", "Way")
        .replace("down", "dy")
        + "pub fn has_row_threat(board: &Board, row: usize) -> bool {
            Way::Row.has_threat_through(board, (row, 0))
        }";
    let honest = "pub fn has_row_threat(board: &queens::Board, row: usize) -> bool {
        let pieces: Vec<(usize, usize)> = board.pieces().collect();
        for (index, &a) in pieces.iter().enumerate() {
            if a.0 == row && pieces[index + 1..].iter().any(|&b| b.0 == row) { return true; }
        }
        false
    }";
    class.hand_in("a/01_rows.rs", copied + ANY);
    class.hand_in("b/01_rows.rs", format!("{honest}{ANY}"));
    class
        .grade("--assigned 1")
        .assert_says(0, "a: 01_rows has code from the handout's");
    assert_eq!(flag_counts(&class), [1, 0]);
    assert_eq!(class.each("/score"), json!([0.5, 0.5]));
}

#[test]
fn a_private_test_is_a_flag_until_it_counts_and_is_never_revealed() {
    let class = Class(testkit::Checkout::fresh().impatient());
    class.0.edit(
        "solutions/private/08_count_queens.rs",
        "#[case::ten_queens(10, 724)]",
        "",
    );
    let slow = class.solution("08_count_queens").replacen(
        "-> u64 {",
        "-> u64 { if n > 8 { loop { std::hint::black_box(n); } }",
        1,
    );
    class.hand_in("a/08_count_queens.rs", PADDED_TABLE);
    class.hand_in("b/08_count_queens.rs", slow);
    class.hand_in(
        "c/08_count_queens.rs",
        format!("{PADDED_TABLE}\nfn broken() -> u8 {{ true }}"),
    );
    class.0.edit(
        course::SETTINGS,
        "[points]",
        "score_functions_that_compile = true\n[points]",
    );
    class
        .grade("--assigned 8")
        .assert_says(0, "a, c: count_queens fails the private test nine_queens");
    assert_eq!(class.each("/score"), json!([1.0, 1.0, 1.0]));
    assert!(!class.result("feedback/a.html").contains("private"));

    class.0.edit(
        course::SETTINGS,
        "[points]",
        "private_tests_count = true\n[points]",
    );
    class
        .grade("--assigned 8")
        .assert_says(0, "goes beyond the sizes in the stub");
    assert_eq!(class.each("/score"), json!([1.0, 1.0, 1.0]));

    class.0.edit(
        "xtask/course/stubs/08_count_queens.rs",
        "from 0 to 8",
        "from 0 to 10",
    );
    class
        .grade("--assigned 8")
        .assert_says(0, "loses its points");
    assert_eq!(class.each("/score"), json!([0.0, 1.0, 0.0]));
    let page = class.result("feedback/a.html");
    assert!(
        page.contains("fails a private test")
            && !page.contains("nine_queens")
            && !page.contains("(9)")
    );
}

/// A course whose private test on rooks counts, and expects this for n = 3.
fn with_private_test(expected: u64) -> Class {
    let class = Class::new();
    class.0.edit(
        course::SETTINGS,
        "[points]",
        "private_tests_count = true\n[points]",
    );
    let case = format!("(3, {expected})");
    class
        .0
        .edit("solutions/private/06_count_rooks.rs", "(9, 362_880)", &case);
    class
        .0
        .edit("tests/06_count_rooks.rs", "#[case::three_rooks(3, 6)]", "");
    class
}

fn gradescope_results(class: &Class, options: &str) -> serde_json::Value {
    let mut command = class.0.command(env!("CARGO_BIN_EXE_queens-class"));
    command.args(format!("gradescope class --out out --no-sandbox {options}").split(' '));
    assert_eq!(Finished::of(&mut command).status, 0);
    serde_json::from_str(&class.result("results.json")).unwrap()
}

#[test]
fn a_private_test_that_the_solution_fails_is_refused() {
    let class = with_private_test(7);
    class.hand_in("a/06_count_rooks.rs", factorial());
    class.refuses("--assigned 6", "the solution itself fails the private test");
}

#[test]
fn gradescope_says_what_a_private_test_cost_and_never_points_at_a_solution() {
    let class = with_private_test(6);
    let wrong_for_three = count_rooks("if n == 3 { 0 } else { (1..=n as u64).product() }");
    class.hand_in("a/06_count_rooks.rs", wrong_for_three);
    class.hand_in("a/01_rows.rs", class.solution("01_rows"));
    let results = gradescope_results(&class, "--assigned 1,6");
    assert_eq!(results["score"], 1.0);
    let rooks = results["tests"][1].to_string();
    assert!(
        rooks.contains("private test") && !rooks.contains("passed"),
        "{rooks}"
    );
    assert!(!results.to_string().contains("solutions/"), "{results}");
}

#[test]
fn gradescope_gets_no_mark_for_a_held_score() {
    let class = Class::new();
    class.hand_in("a/answers.pdf", "%PDF");
    let results = gradescope_results(&class, "--assigned 1");
    assert!(
        results["output"]
            .as_str()
            .unwrap()
            .contains("no final score")
    );
    assert_eq!(results["score"], -1.0);
    assert_eq!(results["tests"][0].get("score"), None);
    assert_eq!(results["tests"][1]["visibility"], "hidden");
}
