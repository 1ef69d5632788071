//! What exercise 9 is graded on.
//!
//! `run_search`, in `tests/drivers/`, calls your `search` with a rule, and may stop it
//! at some solution. It gives the boards that `on_solution` was shown, in order, and
//! whether `search` returned `Break`. In a picture on one line, `/` ends a row.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::AnyPlacement;
use oracle::sweeps::{every_board, every_part_of, every_placement};
use pretty_assertions::assert_eq;
use queens::Board;
use rstest::rstest;

use super::run_search;

#[rstest]
#[case::the_empty_board_is_a_solution("", "queens", &[""])]
#[case::one_queen(".", "queens", &["Q"])]
#[case::two_rooks_from_left_to_right("../..", "rooks", &["Q./.Q", ".Q/Q."])]
#[case::two_queens_have_no_solution("../..", "queens", &[])]
#[case::kings_may_share_a_column(".../.../...", "kings", &["Q../..Q/Q..", "..Q/Q../..Q"])]
#[case::a_full_board_is_its_own_solution("Q./.Q", "rooks", &["Q./.Q"])]
#[case::a_piece_in_the_top_row_stays(".Q/..", "rooks", &[".Q/Q."])]
#[case::a_piece_in_a_later_row_stays("../.Q", "rooks", &["Q./.Q"])]
#[case::a_row_with_a_piece_gets_no_other("Q../.../...", "kings", &["Q../..Q/Q.."])]
#[case::not_even_if_the_rule_allows_it(".Q/..", "knights", &[".Q/Q.", ".Q/.Q"])]
#[case::a_start_may_be_a_dead_end("Q.../..../..../....", "queens", &[])]
fn shows_every_solution(#[case] start: Board, #[case] pieces: String, #[case] shown: &[&str]) {
    assert_eq!(run_search(&start, pieces, None), (boards(shown), false));
}

#[rstest]
#[case::stops_at_the_only_solution(1, 1, &["Q"], true)]
#[case::stops_at_the_first_solution(2, 1, &["Q./.Q"], true)]
#[case::stops_at_the_second_solution(3, 2, &["Q../.Q./..Q", "Q../..Q/.Q."], true)]
#[case::runs_out_before_it_is_stopped(2, 3, &["Q./.Q", ".Q/Q."], false)]
fn stops_when_told(
    #[case] n: usize,
    #[case] stop_at: usize,
    #[case] shown: &[&str],
    #[case] is_break: bool,
) {
    assert_eq!(
        run_search(&Board::new(n), "rooks".into(), Some(stop_at)),
        (boards(shown), is_break)
    );
}

/// Knights have very many solutions, and the first is the left column.
#[test]
fn stops_without_looking_for_the_other_solutions() {
    let first = boards(&[&["Q......."; 8].join("/")]);
    assert_eq!(
        run_search(&Board::new(8), "knights".into(), Some(1)),
        (first, true)
    );
}

#[test]
fn every_start_for_rooks() {
    for n in 0..=4 {
        every_start(&every_placement(AnyPlacement::of_rooks(n)), "rooks");
    }
}

#[test]
fn every_start_for_queens() {
    for n in 0..=6 {
        every_start(&every_placement(AnyPlacement::of_queens(n)), "queens");
    }
}

/// Knights may share a row, a column or a diagonal, so no rule of the queens' can help.
#[test]
fn every_start_for_knights() {
    let mut all = every_board(3);
    all.retain(|board| match board.pieces().collect::<Vec<_>>()[..] {
        [(0, top), (1, middle), (2, bottom)] => {
            top.abs_diff(middle) != 2 && middle.abs_diff(bottom) != 2 && top.abs_diff(bottom) != 1
        }
        _ => false,
    });
    every_start(&all, "knights");
}

#[test]
fn eight_queens() {
    let all = every_placement(AnyPlacement::of_queens(8));
    assert_eq!(
        run_search(&Board::new(8), "queens".into(), None),
        (all, false)
    );
}

/// Starts from each part of each placement, and stops at each solution in turn.
fn every_start(all: &[Board], pieces: &str) {
    for start in every_part_of(all) {
        let mut shown = all.to_vec();
        shown.retain(|full| start.pieces().all(|(r, c)| full.is_occupied(r, c)));
        for stop_at in 1..=shown.len() {
            assert_eq!(
                run_search(&start, pieces.into(), Some(stop_at)),
                (shown[..stop_at].to_vec(), true)
            );
        }
        assert_eq!(run_search(&start, pieces.into(), None), (shown, false));
    }
}

fn boards(pictures: &[&str]) -> Vec<Board> {
    pictures.iter().map(|text| text.parse().unwrap()).collect()
}
