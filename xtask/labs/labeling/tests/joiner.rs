//! The joiner as a module, so that the compiler, clippy and rustfmt see it.

#[path = "../src/mine/joiner.rs"]
mod joiner;

use solutions::{first_fail, label, middle_first, propagate};

#[test]
fn it_gives_a_solution_and_counts_the_nodes_of_one_search() {
    let (solution, (nodes, is_stopped), _) = joiner::run(4, (false, true), 3, u64::MAX);
    assert_eq!(
        (solution, nodes, is_stopped),
        (Some(vec![2, 4, 1, 3]), 8, false)
    );
}
