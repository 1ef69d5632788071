//! What a student is told about a wrong answer.

use insta::assert_snapshot;
use rstest::rstest;
use testkit::Checkout;

use crate::{main_failure, report, screen};

const ROWS: &str = "01_rows";
const DIAGONALS: &str = "03_diagonals";
const FIND: &str = "07_find_queens";
const COUNT: &str = "08_count_queens";
const SEARCH: &str = "count_from(&mut Board::new(n), 0)";
const FOUND: &str = ".then_some(board)";

fn solution_with(id: &str, old: &str, new: &str) -> Checkout {
    let checkout = Checkout::solved();
    checkout.edit(&format!("exercises/{id}.rs"), old, new);
    checkout
}

#[rstest]
#[case("top_row_only", DIAGONALS, " || has_diagonal_threat(board, i, 0)", "")]
#[case("walks_down", DIAGONALS, "row.min(column)", "0")]
#[case(
    "prints",
    ROWS,
    "pieces >= 2",
    "for _ in 0..99 { dbg!(row); } pieces > 2"
)]
#[case("attack", FIND, "&& !has_diagonal_threat(board, row, column)", "")]
#[case("sequence", COUNT, "board.remove(row, column);", "")]
fn a_known_mistake_gets_its_first_wrong_step(
    #[case] name: &str,
    #[case] id: &str,
    #[case] old: &str,
    #[case] new: &str,
) {
    assert_snapshot!(
        name,
        screen(&solution_with(id, old, new), &format!("check {id}"))
    );
}

#[rstest]
#[case(
    "large_boards",
    ROWS,
    "pieces >= 2",
    "pieces >= 2 && board.size() < 11"
)]
#[case(
    "last_column",
    ROWS,
    ">= 2",
    ">= 2 || board.size() > 2 && board.is_occupied(row, board.size() - 1)"
)]
#[case(
    "odd_sizes",
    ROWS,
    "pieces >= 2",
    "(pieces >= 2) != (board.size() % 2 == 1)"
)]
#[case(
    "below_zero",
    ROWS,
    "pieces >= 2",
    "pieces >= 2 && board.size() - 3 < 99"
)]
#[case(
    "wrapped",
    DIAGONALS,
    "is_occupied(r, c)",
    "is_occupied((r as isize - 1) as usize, c)"
)]
#[case(
    "unwrap",
    ROWS,
    "pieces >= 2",
    "board.pieces().next().unwrap(); pieces >= 2"
)]
#[case("index", ROWS, "pieces >= 2", "vec![false, false, true][pieces]")]
#[case("off_the_board", COUNT, SEARCH, "Board::new(n).place(0, 3); 0")]
#[case("too_large", COUNT, SEARCH, "(n as u8 + 255) as u64 / 255")]
#[case(
    "twice_too_many",
    COUNT,
    SEARCH,
    "2 * count_from(&mut Board::new(n), 0)"
)]
#[case(
    "one_size_behind",
    COUNT,
    SEARCH,
    "count_from(&mut Board::new(n.saturating_sub(1)), 0)"
)]
#[case(
    "right_up_to",
    COUNT,
    SEARCH,
    "count_from(&mut Board::new(n), 0).min(9)"
)]
#[case(
    "wrong_size",
    FIND,
    FOUND,
    ".then_some(if n > 4 { Board::new(n + 1) } else { board })"
)]
#[case(
    "missing_piece",
    FIND,
    FOUND,
    ".then(|| { if n > 4 { board.remove(0, 0) } board })"
)]
#[case("gives_up", FIND, FOUND, ".then_some(board).filter(|_| n % 2 == 0)")]
fn any_other_gets_what_is_true_of_it(
    #[case] name: &str,
    #[case] id: &str,
    #[case] old: &str,
    #[case] new: &str,
) {
    let report = report(&solution_with(id, old, new), id);
    let failure = main_failure(&report);
    let message = failure["message"].as_str().unwrap();
    assert!(failure["mistake"].is_null(), "{message}");
    assert!(message.lines().all(|line| line.chars().count() <= 78));
    assert_snapshot!(name, message);
}
