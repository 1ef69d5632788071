//! What exercise 14 is graded on.
//!
//! `run_label`, in `tests/drivers/`, calls your `label`. It gives your answer, and each
//! `(variable, value)` that you tried. Its `choose` names the "first" open variable, the
//! "last", or one that "varies" with the domains.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::{Line, Random};
use pretty_assertions::assert_eq;
use rstest::rstest;

use super::run_label;

/// A variable and a value.
type Try = (usize, usize);

#[rstest]
#[case::no_variables(&[], "first", Some(vec![]), &[])]
#[case::the_last_variable_is_propagated_too(&[0], "first", Some(vec![1]), &[(0, 1)])]
#[case::every_value_fails(&[0, 1], "first", None, &[(0, 1), (0, 2)])]
#[case::choose_names_the_variable(&[0, 1], "last", None, &[(1, 1), (1, 2)])]
#[case::a_dead_end_leads_to_the_next_value(
    &[0, 1, 2], "first", None,
    &[(0, 1), (1, 3), (0, 2), (0, 3), (1, 1)])]
#[case::stops_at_the_first_solution(
    &[0, 1, 2, 3], "first", Some(vec![2, 4, 1, 3]),
    &[(0, 1), (1, 3), (1, 4), (2, 2), (0, 2), (1, 4), (2, 1), (3, 3)])]
#[case::the_answer_is_in_the_order_of_the_variables(
    &[1, 2, 0, 3], "first", Some(vec![3, 1, 4, 2]),
    &[(1, 1), (2, 3), (2, 4), (0, 3), (3, 2)])]
fn from_full_domains(
    #[case] open: &[usize],
    #[case] choice: String,
    #[case] solution: Option<Vec<usize>>,
    #[case] tried: &[Try],
) {
    let domains = vec![(1..=open.len()).collect::<Vec<_>>(); open.len()];
    assert_eq!(
        run_label(&domains, open, choice),
        (solution, tried.to_vec())
    );
}

#[test]
fn a_variable_that_is_not_open_keeps_its_value() {
    let domains = [vec![2], vec![4], vec![1, 3], vec![1, 3, 4]];
    assert_eq!(
        run_label(&domains, &[2, 3], "first".into()),
        (Some(vec![2, 4, 1, 3]), vec![(2, 1), (3, 3)])
    );
}

/// A known placement, even columns and then odd ones, with nothing left to search for.
#[test]
fn two_hundred_variables() {
    let values = (2..=200).step_by(2).chain([3, 1]);
    let values: Vec<_> = values.chain((7..200).step_by(2)).chain([5]).collect();
    let domains: Vec<_> = values.iter().map(|&value| vec![value]).collect();
    let tried: Vec<_> = values.iter().copied().enumerate().collect();
    assert_eq!(
        run_label(&domains, &(0..200).collect::<Vec<_>>(), "first".into()),
        (Some(values), tried)
    );
}

#[test]
fn random_domains_and_orders() {
    let mut random = Random::seeded(14);
    for n in (1..=7).cycle().take(140) {
        let open = random.choose(&(0..n).collect::<Vec<_>>(), n);
        let mut domains = vec![(1..=n).collect::<Vec<_>>(); n];
        for domain in domains.iter_mut().skip(1).step_by(2) {
            domain.remove(random.below(n));
        }
        for choice in ["first", "last", "varies"] {
            assert_eq!(
                run_label(&domains, &open, choice.into()),
                read_off(&whole_tree(&domains, &open, choice), n)
            );
        }
    }
}

/// The oracle never backtracks. It lists every path of the search tree, shortest first.
fn whole_tree(domains: &[Vec<usize>], order: &[usize], choice: &str) -> Vec<Vec<Try>> {
    let all = (0..domains.len()).flat_map(|at| domains[at].iter().map(move |&value| (at, value)));
    let agree = |a: Try, b: Try| a == b || !Line::ALL.iter().any(|line| line.joins(a, b));
    let mut paths: Vec<Vec<Try>> = vec![Vec::new()];
    let mut done = 0;
    while let Some(path) = paths.get(done).cloned() {
        done += 1;
        let left: Vec<_> = all
            .clone()
            .filter(|&a| path.iter().all(|&b| agree(a, b)))
            .collect();
        let is_in = |tries: &[Try], variable| tries.iter().any(|&(at, _)| at == variable);
        let open: Vec<_> = order.iter().filter(|&&at| !is_in(&path, at)).collect();
        if !open.is_empty() && open.iter().all(|&&at| is_in(&left, at)) {
            let place = match choice {
                "first" => 0,
                "last" => open.len() - 1,
                _ => left.len() % open.len(),
            };
            let steps = left.iter().filter(|step| step.0 == *open[place]);
            paths.extend(steps.map(|&step| [&path[..], &[step]].concat()));
        }
    }
    paths
}

/// A search meets the paths in dictionary order, and ends with the first full one.
fn read_off(paths: &[Vec<Try>], n: usize) -> (Option<Vec<usize>>, Vec<Try>) {
    let full = paths.iter().filter(|path| path.len() == n).min();
    let mut met: Vec<_> = paths
        .iter()
        .filter(|p| full.is_none_or(|full| *p <= full))
        .collect();
    met.sort();
    let solution = full.cloned().map(|mut path| {
        path.sort();
        path.iter().map(|&(_, value)| value).collect()
    });
    let tried = met.iter().filter_map(|path| path.last().copied());
    (solution, tried.collect())
}
