//! What exercise 11 is graded on.
//!
//! Domains are written as digits, with a space between one variable and the next:
//! "13 2" is `[vec![1, 3], vec![2]]`. Each `#[case]` is one test: its name, the domains,
//! the variable, its value, and what is left.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::sweeps::{every_board, squares};
use oracle::{Line, Random, Square};
use pretty_assertions::assert_eq;
use rstest::rstest;

use super::propagate;

#[rstest]
#[case::the_only_variable("1", 0, 1, "1")]
#[case::its_own_domain_becomes_the_value("123 3 2", 0, 1, "1 3 2")]
#[case::the_same_value_goes("1 13 12", 0, 1, "1 3 2")]
#[case::the_value_plus_the_distance_goes("1 23 23", 0, 1, "1 3 2")]
#[case::the_value_minus_the_distance_goes("3 12 12", 0, 3, "3 1 2")]
#[case::earlier_variables_lose_values_too("123 123 1", 2, 1, "2 3 1")]
#[case::there_is_no_value_below_1("1 3 2 234", 0, 1, "1 3 2 23")]
#[case::a_last_value_is_not_passed_on("1234 1234 1234 1234", 1, 2, "4 2 4 13")]
fn narrows(
    #[case] before: String,
    #[case] variable: usize,
    #[case] value: usize,
    #[case] after: String,
) {
    assert_eq!(
        propagate(&digits(&before), variable, value),
        Some(digits(&after))
    );
}

#[rstest]
#[case::a_later_domain_runs_empty("12 12", 0, 1)]
#[case::an_earlier_domain_runs_empty("12 12", 1, 2)]
#[case::a_single_value_can_be_lost("1 3 3", 0, 1)]
fn fails(#[case] before: String, #[case] variable: usize, #[case] value: usize) {
    assert_eq!(propagate(&digits(&before), variable, value), None);
}

#[test]
fn every_choice_among_up_to_three_variables() {
    for board in every_board(3) {
        let possible: Vec<Square> = board.pieces().collect();
        for &queen in &possible {
            compare(board.size(), &possible, queen);
        }
    }
}

#[test]
fn random_domains_of_up_to_200_variables() {
    let mut random = Random::seeded(11);
    for n in (4..=12).cycle().take(900).chain([33, 65, 129, 200]) {
        let count = n * n - random.below(n * n / 2);
        let mut possible = random.choose(&squares(n), count);
        let queen = possible[0];
        possible.sort();
        compare(n, &possible, queen);
    }
}

/// From a corner, distances and values are as large as they get.
#[test]
fn every_corner_of_200_full_domains() {
    for queen in [(0, 0), (0, 199), (199, 0), (199, 199)] {
        compare(200, &squares(200), queen);
    }
}

/// With one or two values each, a domain near or far often runs empty.
#[test]
fn short_domains_of_up_to_200_variables() {
    let mut random = Random::seeded(111);
    for n in (4..=200).step_by(2) {
        let mut possible = Vec::new();
        for row in 0..n {
            for _ in 0..=random.below(2) {
                possible.push((row, random.below(n)));
            }
        }
        let queen = possible[random.below(possible.len())];
        possible.sort();
        possible.dedup();
        compare(n, &possible, queen);
    }
}

/// The oracle thinks in squares: a queen rules out each one that shares a line with hers.
fn compare(n: usize, possible: &[Square], queen: Square) {
    let is_attacked = |square| square != queen && Line::ALL.iter().any(|l| l.joins(queen, square));
    let left = possible.iter().filter(|&&square| !is_attacked(square));
    if let Some(before) = by_row(n, possible.iter()) {
        assert_eq!(propagate(&before, queen.0, queen.1 + 1), by_row(n, left));
    }
}

/// Squares as domains, if each row has one.
fn by_row<'a>(n: usize, squares: impl Iterator<Item = &'a Square>) -> Option<Vec<Vec<usize>>> {
    let mut rows = vec![Vec::new(); n];
    for &(row, column) in squares {
        rows[row].push(column + 1);
    }
    (!rows.contains(&Vec::new())).then_some(rows)
}

fn digits(text: &str) -> Vec<Vec<usize>> {
    let domain = |word: &str| word.bytes().map(|b| usize::from(b - b'0')).collect();
    text.split(' ').map(domain).collect()
}
