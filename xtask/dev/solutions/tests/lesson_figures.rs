//! The node counts in the lesson of exercise 15 are what a student will see.

use biodivine_lib_bdd::{BddVariable, BddVariableSet};
use oracle::Line;
use oracle::sweeps::squares;
use rstest::rstest;
use solutions::rules::{at_most_one, queens_rules};

const LESSONS: &str = include_str!("../../../../COURSE.md");
const N: usize = 7;
const FORWARDS: &str = r"rows, columns, `\`, `/`";
const BACKWARDS: &str = r"`/`, `\`, columns, rows";

#[rstest]
fn the_table_of_node_counts_is_true(
    #[values(1, 11)] step: usize,
    #[values(FORWARDS, BACKWARDS)] order: &str,
) {
    let mut kinds = Line::ALL;
    if order == BACKWARDS {
        kinds.reverse();
    }
    let sizes = sizes_after(kinds, step).map(with_comma).join(" | ");
    let row = format!("| {step} | {order} | {sizes} |");
    assert!(LESSONS.contains(&row), "{row}");
}

/// The test that the lesson has students paste. It is here to be compiled and run.
#[test]
fn seven_queens() {
    let step = 1;
    let mut squares = vec![Vec::new(); 7];
    for at in 0..49 {
        squares[at / 7].push(BddVariable::from_index(at * step % 49));
    }
    queens_rules(&BddVariableSet::new_anonymous(49), &squares);
}

#[test]
fn the_lesson_shows_that_very_test() {
    let (_, rest) = LESSONS.split_once("fn seven_queens").unwrap();
    let (snippet, _) = rest.split_once("```").unwrap();
    assert!(include_str!("lesson_figures.rs").contains(snippet));
}

/// The size of the diagram after each kind of line has been added to it.
fn sizes_after(kinds: [Line; 4], step: usize) -> [usize; 4] {
    let set = BddVariableSet::new_anonymous((N * N) as u16);
    let variable = |(row, column)| BddVariable::from_index((row * N + column) * step % (N * N));
    let mut rules = set.mk_true();
    kinds.map(|kind| {
        let mut rest = squares(N);
        while let Some(&first) = rest.first() {
            let line = rest.extract_if(.., |square| kind.joins(first, *square));
            let line: Vec<_> = line.map(variable).collect();
            rules = rules.and(&match kind {
                Line::Row => set.mk_sat_exactly_k(1, &line),
                _ => at_most_one(&set, &line),
            });
        }
        rules.size()
    })
}

fn with_comma(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", number / 1000, number % 1000),
    }
}
