//! The built-in engine against the plain recursion, which defines solutions and nodes.

use std::time::Duration;

use queens_labeling::Strategy::{self, LeftFirst, LeftFirstFail, MidFirst, MidFirstFail};
use queens_labeling::{BuiltIn, Engine, MAX_SIZE, Outcome, Run, Trial};

/// A variable and its domain.
type Open = (usize, Vec<usize>);

fn plain(n: usize, strategy: Strategy) -> (Outcome, u64) {
    let mut open: Vec<Open> = (0..n).map(|index| (index, (1..=n).collect())).collect();
    if strategy.is_middle_first() {
        // By the distance from a point just right of the first half's last variable.
        open.sort_by_key(|(index, _)| (4 * index + 3).abs_diff(4 * n.div_ceil(2)));
    }
    let (mut values, mut nodes) = (vec![0; n], 0);
    let is_solved = label(open, strategy.is_first_fail(), &mut values, &mut nodes);
    (
        if is_solved {
            Outcome::Solved(values)
        } else {
            Outcome::NoSolution
        },
        nodes,
    )
}

fn label(mut open: Vec<Open>, first_fail: bool, values: &mut [usize], nodes: &mut u64) -> bool {
    let rank = |&turn: &usize| if first_fail { open[turn].1.len() } else { 0 };
    let Some(turn) = (0..open.len()).min_by_key(rank) else {
        return true;
    };
    let (index, domain) = open.remove(turn);
    domain.into_iter().any(|value| {
        *nodes += 1;
        values[index] = value;
        let mut others = open.clone();
        for (other, domain) in &mut others {
            domain.retain(|&kept| kept != value && kept.abs_diff(value) != other.abs_diff(index));
        }
        others.iter().all(|(_, domain)| !domain.is_empty())
            && label(others, first_fail, values, nodes)
    })
}

fn trial(n: usize, strategy: Strategy) -> Trial {
    Trial {
        n,
        strategy,
        budget: Duration::from_secs(60),
        repeats: 1,
    }
}

fn run(trial: Trial) -> (Outcome, u64) {
    let Run { outcome, nodes, .. } = BuiltIn.run(trial).unwrap();
    (outcome, nodes)
}

#[track_caller]
fn check(n: usize, strategy: Strategy) {
    assert_eq!(
        run(trial(n, strategy)),
        plain(n, strategy),
        "{strategy} with n = {n}"
    );
}

#[test]
fn every_strategy_matches_on_small_boards() {
    for n in 0..=21 {
        for strategy in Strategy::ALL {
            check(n, strategy);
        }
    }
}

#[test]
fn first_fail_matches_on_medium_boards() {
    for n in 22..=66 {
        check(n, LeftFirstFail);
        check(n, MidFirstFail);
    }
}

#[test]
fn first_fail_matches_on_large_boards_with_and_without_much_backtracking() {
    for n in [85, 105, 130, 190, MAX_SIZE] {
        check(n, MidFirstFail);
    }
    for n in [95, 125, 148, 170] {
        check(n, LeftFirstFail);
    }
}

#[test]
fn known_first_solutions() {
    let solved = |values: &[usize]| Outcome::Solved(values.to_vec());
    assert_eq!(
        run(trial(8, LeftFirst)).0,
        solved(&[1, 5, 8, 6, 3, 7, 2, 4])
    );
    assert_eq!(run(trial(6, MidFirst)).0, solved(&[5, 3, 1, 6, 4, 2]));
    assert_eq!(run(trial(3, LeftFirst)).0, Outcome::NoSolution);
}

#[test]
fn a_node_is_a_value_tried() {
    // Q1=1, Q2=3 (fails), Q2=4, Q3=2 (fails), and then 2, 4, 1, 3.
    assert_eq!(run(trial(4, LeftFirst)).1, 8);
}

#[test]
fn repeats_report_one_search() {
    assert_eq!(
        run(Trial {
            repeats: 3,
            ..trial(18, LeftFirst)
        }),
        run(trial(18, LeftFirst))
    );
}

#[test]
fn a_hopeless_search_stops_at_its_budget() {
    let budget = Duration::from_millis(20);
    for n in [40, 100, MAX_SIZE] {
        let run = BuiltIn
            .run(Trial {
                budget,
                ..trial(n, LeftFirst)
            })
            .unwrap();
        assert_eq!(run.outcome, Outcome::PastBudget);
        assert!(run.cpu > budget && run.nodes > 0, "{run:?}");
    }
}

#[test]
fn too_many_queens_are_refused() {
    let error = BuiltIn.run(trial(MAX_SIZE + 1, LeftFirst)).unwrap_err();
    assert!(error.to_string().contains("200"));
}
