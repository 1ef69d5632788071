//! `trace`: as a log, in a terminal, and as a page.

use serde_json::Value;
use testkit::{Checkout, Finished};

use crate::TUTOR;

const FIND: &str = "exercises/07_find_queens.rs";

fn trace(checkout: &Checkout, words: &[&str]) -> Finished {
    Finished::of(checkout.command(TUTOR).arg("trace").args(words))
}

/// The data in the page of this trace.
fn page_data(checkout: &Checkout, exercise: &str, size: &str) -> Value {
    let finished = trace(checkout, &[exercise, size, "--html", "trace.html"]);
    assert_eq!(finished.status, 0, "{finished:?}");
    let page = checkout.read("trace.html");
    let (_, data) = page.split_once("application/json\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn shape(page_data: &Value) -> Vec<[&Value; 3]> {
    let nodes = page_data["nodes"].as_array().unwrap().iter();
    nodes
        .map(|node| ["parent", "square", "kind"].map(|field| &node[field]))
        .collect::<Vec<_>>()
}

#[test]
fn a_forgotten_remove_is_plain_to_see() {
    let checkout = Checkout::fresh();
    checkout.solve("07_find_queens");
    checkout.edit(FIND, "board.remove(row, column);", "");
    let finished = trace(&checkout, &["7", "4"]);
    finished.assert_says(0, "! The next turn of the loop began while");
    finished.assert_says(0, "was still on the board");
}

#[test]
fn a_board_that_faulty_code_gives_up_on_is_no_dead_end() {
    let checkout = Checkout::fresh();
    checkout
        .solve("07_find_queens")
        .edit(FIND, "&& fill_from(board, row + 1)", "&& false");
    assert!(trace(&checkout, &["7", "4"]).stdout.contains("0 dead ends"));
}

#[test]
fn copying_boards_gives_the_same_tree_as_taking_pieces_back() {
    let checkout = Checkout::fresh();
    let undoing = page_data(checkout.solve("08_count_queens"), "8", "4");
    let count = |kind| shape(&undoing).iter().filter(|n| n[2] == kind).count();
    // The 4×4 tree has 17 safe positions, the empty board included, and tries 60 squares.
    let counts = ["solution", "dead_end", "open", "attacked"].map(count);
    assert_eq!(counts, [2, 4, 11, 44]);

    let copying = "use crate::threats::*; use queens::Board;
        pub fn count_queens(n: usize) -> u64 { from(Board::new(n), 0) }
        fn from(board: Board, row: usize) -> u64 {
            if has_any_column_threat(&board) || has_any_diagonal_threat(&board)
                || has_any_antidiagonal_threat(&board) { return 0 }
            if row == board.size() { return 1 }
            let with = |column| { let mut copy = board.clone(); copy.place(row, column); copy };
            (0..board.size()).map(|column| from(with(column), row + 1)).sum()
        }";
    checkout.write("exercises/08_count_queens.rs", copying);
    let copied = page_data(&checkout, "8", "4");
    assert_eq!(shape(&copied), shape(&undoing));
}

#[test]
fn a_piece_is_placed_by_its_own_line_and_not_by_the_test_after_it() {
    let checkout = Checkout::fresh();
    let search = "use crate::threats::*; use queens::Board;
        pub fn count_rooks(n: usize) -> u64 { from(&mut Board::new(n), 0) }
        fn from(board: &mut Board, row: usize) -> u64 {
            if row == board.size() { return 1 }
            let mut count = 0;
            for column in 0..board.size() {
                board.place(row, column);
                if !has_column_threat(board, column) { count += from(board, row + 1) }
                board.remove(row, column);
            }
            count
        }";
    let finished = trace(
        checkout.write("exercises/06_count_rooks.rs", search),
        &["6", "2"],
    );
    finished.assert_says(0, "Line 7 placed (1, 1)");
    assert!(!finished.stdout.contains("Line 8 placed"));
}

#[test]
fn an_endless_recursion_is_cut_early_and_blamed_on_its_state() {
    let checkout = Checkout::fresh();
    let search = "pub fn count_rooks(n: usize) -> u64 { from(&mut Vec::new(), n) }
        fn from(columns: &mut Vec<usize>, n: usize) -> u64 {
            if columns.len() == n { return 1 }
            let mut count = 0;
            for column in 0..n {
                if !columns.contains(&column) {
                    columns.push(column);
                    count += from(columns, n);
                }
                columns.pop();
            }
            count
        }";
    let finished = trace(
        checkout.write("exercises/06_count_rooks.rs", search),
        &["6", "3"],
    );
    finished.assert_says(0, "more steps than a trace holds");
    finished.assert_says(0, "undo too little, or too much");
    assert!(finished.stdout.lines().count() < 20_000);
}

#[test]
fn rooks_may_share_a_diagonal() {
    let checkout = Checkout::fresh();
    let stdout = trace(checkout.solve("06_count_rooks"), &["6", "3"]).stdout;
    assert!(stdout.contains("0 dead ends, 6 solutions"), "{stdout}");
}

#[test]
fn a_long_trace_is_cut_and_says_so() {
    let checkout = Checkout::fresh();
    let stdout = trace(checkout.solve("08_count_queens"), &["8", "12"]).stdout;
    assert!(stdout.contains("more steps than a trace holds"));
    assert_eq!(trace(&checkout, &["8", "23"]).status, 2);
}

#[test]
fn code_with_no_board_shows_its_lines_variables_and_calls() {
    let checkout = Checkout::fresh();
    let code = "pub fn count_rooks(n: usize) -> u64 {
    if n > 9 {
        return 0;
    }
    let list: Vec<usize> = (1..=n).collect();
    let moved = list;
    let mut product = 1;
    moved.iter().for_each(|factor| product *= factor);
    product as u64
}";
    checkout.write("exercises/06_count_rooks.rs", code);
    insta::assert_snapshot!(trace(&checkout, &["6", "2"]).stdout);
}

#[test]
fn code_that_cannot_be_instrumented_still_gets_its_answer() {
    let checkout = Checkout::fresh();
    // A probe on this line would move it sideways.
    checkout.solve("07_find_queens").edit(
        FIND,
        "    let mut board",
        "    assert_eq!(column!(), 16);\n    let mut board",
    );
    let finished = trace(&checkout, &["7", "4"]);
    finished.assert_says(0, "cannot be followed line by line");
    finished.assert_says(0, "gave a right answer");
}

#[test]
fn every_solution_can_be_traced_for_a_lecture() {
    let checkout = Checkout::fresh();
    for number in 1..=16 {
        let finished = trace(&checkout, &[&number.to_string(), "--solutions"]);
        finished.assert_says(0, "gave a right answer");
        finished.assert_says(0, " returns ");
    }
}

#[test]
fn the_failing_call_is_the_default_and_can_be_pasted() {
    let checkout = Checkout::fresh();
    checkout.fill("01_rows", "false");
    let default = trace(&checkout, &["1"]);
    default.assert_says(0, "returned false, but row 0 has a threat");
    let call = r#"call: has_row_threat(&"QQ/..".parse().unwrap(), 0)"#;
    for words in [&[call][..], &["1", call], &["1", "QQ/..", "0"]] {
        assert_eq!(trace(&checkout, words).stdout, default.stdout);
    }
}

#[test]
fn a_threat_function_shows_its_looks_against_the_line() {
    let checkout = Checkout::fresh();
    let swapped = "(0..board.size()).filter(|&at| board.is_occupied(at, row)).count() >= 2";
    checkout.fill("01_rows", swapped);
    insta::assert_snapshot!(trace(&checkout, &["1", "3"]).stdout);
}

#[test]
fn a_page_keeps_prints_as_text_and_overwrites_only_a_trace() {
    let checkout = Checkout::fresh();
    checkout.solve("07_find_queens");
    checkout.edit(FIND, "let mut", "println!(\"</script><b>\"); let mut");
    for _ in 0..2 {
        let page_data = page_data(&checkout, "7", "4");
        assert!(
            page_data["ending"]
                .as_str()
                .unwrap()
                .contains("</script><b>")
        );
    }
    let work = checkout.read(FIND);
    assert_eq!(trace(&checkout, &["7", "4", "--html", FIND]).status, 2);
    assert_eq!(checkout.read(FIND), work);
}

#[cfg(unix)]
#[test]
fn in_a_terminal_it_steps_plays_and_restores() {
    use testkit::terminal::{Terminal, key};
    let checkout = Checkout::fresh();
    let mut command = checkout.solve("08_count_queens").command(TUTOR);
    let mut terminal = Terminal::spawn(command.args(["trace", "8", "4"]), 24, 80);
    terminal.wait_for("step 0 of");
    terminal.send(&[key::RIGHT; 4].concat());
    terminal.wait_for("row = 0");
    terminal.send("u");
    terminal.wait_for("count_from(board, 0) returned 2");
    terminal.send("p");
    terminal.wait_for("step 2 of");
    terminal.send("n");
    terminal.wait_for("This board is a solution");
    terminal.send(&["e", key::LEFT, key::LEFT, " "].concat());
    terminal.wait_for("gave a right answer");
    terminal.send("q");
    assert!(terminal.wait_for_exit().success() && terminal.is_restored());
    assert!(terminal.screen().contains("gave a right answer"));
}

#[test]
fn a_size_alone_works_for_other_signatures_too() {
    let checkout = Checkout::solved();
    let stdout = trace(&checkout, &["search", "4"]).stdout;
    assert!(stdout.contains("4 dead ends, 2 solutions"), "{stdout}");
    // The rules of these pieces are unknown here, so nothing is marked by those of queens.
    let stdout = trace(&checkout, &["search", "3", "kings", "None"]).stdout;
    assert!(stdout.contains("right answer") && !stdout.contains("attacked"));
    let stdout = trace(&checkout, &["middle_first", "4"]).stdout;
    let (call, _) = stdout.split_once("])").unwrap();
    assert_eq!(call.matches(',').count(), 3, "{stdout}");
}

#[cfg(unix)]
#[test]
fn watch_has_a_key_for_the_failing_call() {
    use testkit::terminal::Terminal;
    let checkout = Checkout::fresh();
    let mut command = checkout.fill("01_rows", "false").command(TUTOR);
    let mut terminal = Terminal::spawn(command.arg("watch"), 24, 80);
    terminal.wait_for("Press t");
    terminal.send("t");
    terminal.wait_for("step 0 of");
    terminal.send("q");
    terminal.wait_for("01_rows failed");
    terminal.send("q");
    assert!(terminal.wait_for_exit().success());
}
