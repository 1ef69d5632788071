//! What `diff` says, on a copy of the course.

mod class;
mod patch;

use std::fs;

use packing::Zip;
use rstest::rstest;
use testkit::{Checkout, Finished};

const ROWS: &str = "exercises/01_rows.rs";

fn diff(checkout: &Checkout, words: &str) -> Finished {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-class"));
    Finished::of(command.arg("diff").args(words.split_whitespace()))
}

#[test]
fn the_solution_itself_is_no_difference() {
    let same = diff(&Checkout::solved(), "6 7");
    same.assert_says(0, "06_count_rooks.rs is the same as the solution");
    same.assert_says(0, "count_rooks agrees on all 9 sizes\n");
    same.assert_says(0, "(any valid placement counts)");
}

#[test]
fn other_code_that_is_right_agrees_on_each_board_once() {
    let checkout = Checkout::solved();
    checkout.edit(ROWS, "pieces >= 2", "pieces > 1");
    checkout.write(
        "tests/01_rows.rs",
        "use super::*;
         use pretty_assertions::assert_eq;
         #[test] fn three_calls_on_two_boards() {
             assert_eq!(has_row_threat(&Board::new(2), 0), false);
             assert_eq!(has_row_threat(&Board::new(2), 1), false);
             assert_eq!(has_row_threat(&Board::new(3), 0), false);
         }
         #[test] fn one() { assert_eq!(has_any_row_threat(&Board::new(2)), false); }",
    );
    let other = diff(&checkout, "1");
    other.assert_says(1, "has_row_threat agrees on all 2 boards");
    other.assert_says(1, "-    pieces > 1\n+    pieces >= 2\n");
}

#[test]
fn wrong_code_gets_the_smallest_board_where_they_part() {
    let checkout = Checkout::solved();
    checkout.edit(ROWS, "pieces >= 2", "pieces == 2");
    let wrong = diff(&checkout, "1");
    wrong.assert_says(1, "has_row_threat parts from the solution");
    wrong.assert_says(1, "  0  1  2\n");
    wrong.assert_says(1, "[Q][Q][Q]");
    wrong.assert_says(1, "has_any_row_threat parts from the solution too");
}

#[rstest]
#[case::unfinished(ROWS, "pieces >= 2", "todo!()", "has_row_threat is not finished")]
#[case::broken(ROWS, "pieces >= 2", "pieces >=", "does not compile")]
#[case::bad_solution("solutions/01_rows.rs", ">= 2", ">= 1", "solution fails its own")]
fn no_agreement_is_claimed_without_answers(
    #[case] file: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] words: &str,
) {
    let checkout = Checkout::solved();
    let finished = diff(checkout.edit(file, old, new), "1");
    finished.assert_says(1, words);
    assert!(!finished.stdout.contains("agrees"));
}

#[test]
fn line_endings_and_encodings_are_no_difference() {
    let checkout = Checkout::solved();
    let windows = format!("\u{feff}{}", checkout.read(ROWS).replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.as_bytes(), windows.trim_end().as_bytes(), &utf16] {
        diff(checkout.write(ROWS, saved), "1 --text-only").assert_says(0, "same");
    }
}

#[test]
fn style_counts_unless_it_is_ignored() {
    let checkout = Checkout::solved();
    checkout.edit(ROWS, "pieces += 1;", "// one more\npieces\n+=1 ;");
    diff(&checkout, "1 --text-only").assert_says(1, " // one more");
    diff(&checkout, "1 --text-only -w").assert_says(0, "same code");
}

#[test]
fn helpers_are_compared_when_they_are_used() {
    let checkout = Checkout::solved();
    checkout.write("exercises/helpers.rs", "pub const TWO: usize = 2;\n");
    assert_eq!(diff(&checkout, "1 --text-only").status, 0);
    checkout.edit(ROWS, ">= 2", ">= crate::helpers::TWO");
    diff(&checkout, "1 --text-only").assert_says(1, "-pub const TWO");
}

#[test]
fn two_columns_fit_their_width_and_lose_nothing() {
    let checkout = Checkout::solved();
    checkout.edit(
        ROWS,
        "pieces >= 2",
        &format!("pieces > 1 // {}", "女王".repeat(20)),
    );
    let columns = diff(&checkout, "1 --text-only --side-by-side --width 63");
    columns.assert_says(1, "33 -   pieces > 1 //          │  33 +   pieces >= 2\n");
    assert_eq!(columns.stdout.matches('王').count(), 20);
    let width = |line: &str| line.chars().count() + line.matches(['女', '王']).count();
    assert!(columns.stdout.lines().all(|line| width(line) <= 63));
}

#[test]
fn two_columns_mark_the_missing_line_and_not_the_names() {
    let checkout = Checkout::solved();
    let file = "exercises/08_count_queens.rs";
    let renamed = checkout
        .read(file)
        .replace("board.remove(row, column);", "")
        .replace("board", "grid")
        .replace("is_safe", "fits");
    let columns = diff(checkout.write(file, renamed), "8 -y");
    columns.assert_says(1, "count_queens is near the solution");
    let has_a_sign = |line: &&str| {
        let mut sides = line.split(" │ ");
        line.contains('│') && sides.any(|side| matches!(side.chars().nth(4), Some('-' | '+')))
    };
    let marked: Vec<_> = columns.stdout.lines().filter(has_a_sign).collect();
    assert_eq!(marked.len(), 1, "{}", columns.stdout);
    assert!(marked[0].ends_with("board.remove(row, column);"));
}

#[test]
fn colour_is_ours_and_never_the_students() {
    let checkout = Checkout::solved();
    checkout.edit(ROWS, "pieces >= 2", "pieces > 1 // \x1b[2J");
    let coloured = diff(&checkout, "1 --text-only --color always");
    coloured.assert_says(1, "\x1b[31m-    pieces > 1 // \\u{1b}[2J\x1b[0m");
    coloured.assert_says(1, "\x1b[32m+    pieces >= 2\x1b[0m");
}

#[cfg(target_os = "linux")]
#[test]
fn someone_elses_code_runs_in_the_sandbox() {
    let checkout = Checkout::fresh();
    let theft = format!(
        "#[path = {:?}] mod taken; pub use taken::*;",
        checkout.path("solutions/06_count_rooks.rs")
    );
    checkout.write("handed-in/06_count_rooks.rs", &theft);
    checkout.write("exercises/06_count_rooks.rs", &theft);
    diff(&checkout, "6 --exercises handed-in").assert_says(1, "cannot be run");
    diff(&checkout, "6").assert_says(1, "agrees on all 9 sizes");
}

#[test]
fn work_is_read_as_it_was_handed_in() {
    let checkout = Checkout::solved();
    let right = checkout.read(ROWS);
    let wrong = right.replace("pieces >= 2", "pieces == 2");
    checkout.write("canvas/a_11_500_01_rows.rs", &right);
    checkout.write("canvas/a_11_900_01_rows-1.rs", &wrong);
    let latest = diff(&checkout, "1 --exercises canvas");
    latest.assert_says(1, "has_row_threat parts from the solution");
    latest.assert_says(1, "-    pieces == 2\n+    pieces >= 2\n");

    let mut zip = Zip::default();
    zip.add("hw/ex1.rs", right.as_bytes()).unwrap();
    checkout.write("a.zip", zip.finish().unwrap());
    let zipped = diff(&checkout, "1 --exercises a.zip --text-only");
    zipped.assert_says(0, "hw/ex1.rs counts as 01_rows.rs");
    zipped.assert_says(0, "01_rows.rs is the same as the solution");
}

#[rstest]
#[case::no_such_exercise("rose", "Did you mean `rows`?")]
#[case::no_such_folder("--exercises nowhere", "nowhere does not exist")]
#[case::wrong_folder("--exercises empty", "holds no exercise")]
#[case::a_whole_class("--exercises class", "several submissions: a, b")]
#[case::a_class_unrun("1 --exercises class --text-only", "Leave out --text-only")]
#[case::against_nobody("1 --exercises class --against a", "needs the first student")]
#[case::not_our_page("1 --html empty/notes.txt", "the kit did not write it")]
#[case::too_narrow("-y --width 5", "from 40 to 1000")]
#[case::not_text("1 --text-only", "01_rows.rs cannot be compared: it is not plain text")]
fn bad_input_is_refused(#[case] words: &str, #[case] reason: &str) {
    let checkout = Checkout::fresh();
    checkout.write(ROWS, b"PK\x03\x04\0\0");
    for path in [
        "empty/notes.txt",
        "class/a/01_rows.rs",
        "class/b/01_rows.rs",
    ] {
        checkout.write(path, "// mine");
    }
    diff(&checkout, words).assert_says(2, reason);
}

#[test]
fn a_copy_with_no_solutions_says_so() {
    let checkout = Checkout::fresh();
    fs::remove_dir_all(checkout.path("solutions")).unwrap();
    diff(&checkout, "1").assert_says(2, "has no solutions");
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed_even_with_no_sandbox() {
    let checkout = Checkout::fresh();
    checkout.write("theirs/helpers.rs", "");
    let (solution, link) = ("solutions/01_rows.rs", "theirs/01_rows.rs");
    std::os::unix::fs::symlink(checkout.path(solution), checkout.path(link)).unwrap();
    let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-class"));
    command.args(["diff", "1", "--exercises", "theirs"]);
    let finished = Finished::of(command.env("QUEENS_LAUNCHER", checkout.path("none")));
    finished.assert_says(2, "no sandbox");
    finished.assert_says(2, "it cannot be run: theirs/01_rows.rs cannot be read");
    assert!(!finished.stdout.contains("agrees"));
}
