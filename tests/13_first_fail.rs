//! What exercise 13 is graded on. Each `#[case]` is one test: its name, the domains,
//! the open variables, and the one to choose.
//!
//! Of `rstest`, the grader reads only `#[case]`. It records each `assert_eq!` on a call.

use oracle::Random;
use pretty_assertions::assert_eq;
use rstest::rstest;

use super::first_fail;

#[rstest]
#[case::no_variables(&[], &[], None)]
#[case::nothing_is_open(&[vec![1]], &[], None)]
#[case::one_open_variable(&[vec![1]], &[0], Some(0))]
#[case::the_smaller_domain_is_first(&[vec![2], vec![1, 2]], &[0, 1], Some(0))]
#[case::the_smaller_domain_is_last(&[vec![1, 2], vec![2]], &[0, 1], Some(1))]
#[case::only_open_variables_count(&[vec![1], vec![1, 2]], &[1], Some(1))]
#[case::a_tie_goes_to_the_earliest(&[vec![2], vec![1]], &[0, 1], Some(0))]
#[case::earliest_means_in_the_open_list(&[vec![1], vec![2]], &[1, 0], Some(1))]
#[case::a_variable_is_not_its_place(&[vec![1], vec![1, 2]], &[1, 0], Some(0))]
fn chooses(#[case] domains: &[Vec<usize>], #[case] open: &[usize], #[case] chosen: Option<usize>) {
    assert_eq!(first_fail(domains, open), chosen);
}

#[test]
fn the_largest_domains_can_win_too() {
    let domains = vec![(1..=200).collect::<Vec<_>>(); 200];
    assert_eq!(first_fail(&domains, &[199, 0]), Some(199));
}

/// The oracle works backwards: it picks the winner, then makes domains to suit.
#[test]
fn a_planted_winner_among_up_to_200_variables() {
    let mut random = Random::seeded(13);
    for n in (2..=9).cycle().take(2000).chain([70, 140, 200]) {
        let (variables, values) = ((0..n).collect::<Vec<_>>(), (1..=n).collect::<Vec<_>>());
        let count = 1 + random.below(n);
        let open = random.choose(&variables, count);
        let winner = random.below(count);
        let fewest = 1 + random.below(if winner == 0 { n } else { n - 1 });

        let mut domains = vec![vec![1]; n];
        for (place, &variable) in open.iter().enumerate() {
            let least = if place < winner { fewest + 1 } else { fewest };
            let extra = if place == winner { 0 } else { random.below(3) };
            domains[variable] = random.choose(&values, least + extra);
            domains[variable].sort();
        }
        assert_eq!(first_fail(&domains, &open), Some(open[winner]));
    }
}
