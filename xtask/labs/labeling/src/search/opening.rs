//! The top of the search tree: the plain recursion, for any number of variables.

use super::ladder::Ladder;
use super::lines::Lines;
use super::{PastBudget, SearchState, Variable};

/// Whether the open variables, given in the strategy's order, can all take a value.
pub fn label(
    search: &mut SearchState,
    ladder: &mut Ladder,
    open: &[Variable],
) -> Result<bool, PastBudget> {
    if let Some(verdict) = ladder.label(search, open) {
        return verdict;
    }
    let turn = if search.first_fail {
        smallest_domain(open)
    } else {
        0
    };
    let index = usize::from(open[turn].index);
    for value in 0..search.values.len() {
        if !search.lines.allow(index, value) {
            continue;
        }
        search.count_nodes(1)?;
        let mut others = [&open[..turn], &open[turn + 1..]].concat();
        if !propagate(&search.lines, index, value, &mut others) {
            continue;
        }
        search.lines.set_free(index, value, false);
        if label(search, ladder, &others)? {
            search.values[index] = value;
            return Ok(true);
        }
        search.lines.set_free(index, value, true);
        ladder.count_dead_end(open.len(), search.nodes);
    }
    Ok(false)
}

fn smallest_domain(open: &[Variable]) -> usize {
    let smallest = open.iter().map(|variable| variable.domain_size).min();
    open.iter()
        .position(|variable| Some(variable.domain_size) == smallest)
        .unwrap_or(0)
}

/// Counts off the values that a new queen would attack. False if that empties a domain.
fn propagate(lines: &Lines, index: usize, value: usize, others: &mut [Variable]) -> bool {
    others.iter_mut().all(|other| {
        let other_index = usize::from(other.index);
        let distance = other_index.abs_diff(index);
        for attacked in [value, value + distance, value.wrapping_sub(distance)] {
            other.domain_size -= u8::from(lines.allow(other_index, attacked));
        }
        other.domain_size > 0
    })
}
