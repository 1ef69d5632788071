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

/// These two queens attack each other, but `propagate` is never asked, so nothing fails.
#[test]
fn propagate_is_the_only_rule() {
    assert_eq!(
        run_label(&[vec![1], vec![1]], &[], "first".into()),
        (Some(vec![1, 1]), vec![])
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
    for n in (1..=7_usize).cycle().take(140) {
        let count = n.saturating_sub(random.below(3));
        let open = random.choose(&(0..n).collect::<Vec<_>>(), count);
        let values: Vec<_> = (1..=n).collect();
        let mut domains = Vec::new();
        for variable in 0..n {
            let is_open = open.contains(&variable);
            let size = if is_open { n - variable % 2 } else { 1 };
            let mut domain = random.choose(&values, size);
            domain.sort();
            domains.push(domain);
        }
        for choice in ["first", "last", "varies"] {
            let paths = whole_tree(&domains, &open, choice);
            assert_eq!(
                run_label(&domains, &open, choice.into()),
                read_off(paths, &domains, open.len())
            );
        }
    }
}

/// What may still be tried after the tries in `path`. `None` if some variable has nothing left.
fn left_after(path: &[Try], domains: &[Vec<usize>]) -> Option<Vec<Try>> {
    let agree = |a: Try, b: Try| a == b || !Line::ALL.iter().any(|line| line.joins(a, b));
    let all = (0..domains.len()).flat_map(|at| domains[at].iter().map(move |&value| (at, value)));
    let left: Vec<_> = all.filter(|&a| path.iter().all(|&b| agree(a, b))).collect();
    let is_alive = (0..domains.len()).all(|variable| is_in(&left, variable));
    is_alive.then_some(left)
}

fn is_in(tries: &[Try], variable: usize) -> bool {
    tries.iter().any(|&(at, _)| at == variable)
}

/// The oracle never backtracks. It lists every path of the search tree, shortest first.
fn whole_tree(domains: &[Vec<usize>], order: &[usize], choice: &str) -> Vec<Vec<Try>> {
    let mut paths: Vec<Vec<Try>> = vec![Vec::new()];
    let mut done = 0;
    while let Some(path) = paths.get(done).cloned() {
        done += 1;
        let open: Vec<_> = order.iter().filter(|&&at| !is_in(&path, at)).collect();
        if let Some(left) = left_after(&path, domains)
            && !open.is_empty()
        {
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

/// A search meets the paths in dictionary order. It ends with the first full one that succeeds.
fn read_off(
    mut paths: Vec<Vec<Try>>,
    domains: &[Vec<usize>],
    full_length: usize,
) -> (Option<Vec<usize>>, Vec<Try>) {
    paths.sort();
    let mut tried = Vec::new();
    for path in paths {
        tried.extend(path.last());
        if path.len() == full_length
            && let Some(left) = left_after(&path, domains)
        {
            return (Some(left.iter().map(|&(_, value)| value).collect()), tried);
        }
    }
    (None, tried)
}
