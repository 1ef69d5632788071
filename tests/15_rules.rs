//! What exercise 15 is graded on. Both functions here are in `tests/drivers/`.
//!
//! `allows_row` gives some squares of a row to your `at_most_one`, and says whether the
//! formula is true for that row. `allowed_boards` lists the boards for which the formula
//! of your `queens_rules` is true. In a picture on one line, `/` ends a row.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::sweeps::every_placement;
use oracle::{AnyPlacement, Random};
use pretty_assertions::assert_eq;
use rstest::rstest;

use super::{allowed_boards, allows_row};

#[rstest]
#[case::an_empty_line_is_always_fine(&[], "Q", true)]
#[case::no_queen_is_fine(&[0, 1], "..", true)]
#[case::one_queen_is_fine(&[0], "Q", true)]
#[case::one_queen_of_two_squares(&[0, 1], ".Q", true)]
#[case::two_neighbours(&[0, 1], "QQ", false)]
#[case::two_with_a_gap(&[0, 1, 2], "Q.Q", false)]
#[case::three_queens(&[0, 1, 2], "QQQ", false)]
#[case::other_variables_do_not_count(&[1, 2], "QQ.", true)]
#[case::the_line_may_be_in_any_order(&[2, 0], "Q.Q", false)]
fn one_line(#[case] line: &[usize], #[case] row: String, #[case] expected: bool) {
    assert_eq!(allows_row(line, row), expected);
}

#[test]
fn every_row_of_up_to_eight_squares() {
    let mut random = Random::seeded(15);
    for length in 1..=8 {
        let all: Vec<_> = (0..length).collect();
        for bits in 0..1 << length {
            let row = format!("{bits:0length$b}");
            let row = row.replace('0', ".").replace('1', "Q");
            let count = random.below(length + 1);
            for line in [all.clone(), random.choose(&all, count)] {
                let queens = line.iter().filter(|&&at| row[at..].starts_with('Q'));
                assert_eq!(allows_row(&line, row.clone()), queens.count() < 2);
            }
        }
    }
}

#[rstest]
#[case::the_empty_board(0, &[""])]
#[case::one_queen(1, &["Q"])]
#[case::two_queens(2, &[])]
#[case::three_queens(3, &[])]
#[case::four_queens(4, &[".Q../...Q/Q.../..Q.", "..Q./Q.../...Q/.Q.."])]
fn small_boards(#[case] n: usize, #[case] pictures: &[&str]) {
    let boards = pictures.iter().map(|text| text.parse().unwrap());
    assert_eq!(allowed_boards(n, 0), boards.collect::<Vec<_>>());
}

#[rstest]
#[case::five_queens(5, 0)]
#[case::six_queens(6, 0)]
#[case::four_queens_with_the_variables_in_another_order(4, 1)]
#[case::five_queens_with_the_variables_in_another_order(5, 7)]
fn allows_exactly_the_placements(#[case] n: usize, #[case] shift: usize) {
    assert_eq!(
        allowed_boards(n, shift),
        every_placement(AnyPlacement::of_queens(n))
    );
}
