//! A call that never ended, and did the same few things over and over.

use protocol::{Action, BoardStep};
use term::text::listed;

use super::fact::Fact;
use crate::fact_kind::FactKind;

/// How many of the last steps must repeat.
const WINDOW: usize = 1000;
const LONGEST_CYCLE: usize = 50;
const MOST_NAMED: usize = 3;

pub(super) fn fact(steps: &[&BoardStep]) -> Option<Fact> {
    let last = steps.get(steps.len().checked_sub(WINDOW)?..)?;
    let period = (1..=LONGEST_CYCLE).find(|&period| last[period..] == last[..WINDOW - period])?;
    let cycle = &last[..period];
    let mut named: Vec<(&BoardStep, String)> = Vec::new();
    for step in cycle {
        let words = match step.action {
            Action::Look(square) => format!("looking at {square:?}"),
            Action::Place(square) => format!("placing {square:?}"),
            Action::Remove(square) => format!("removing {square:?}"),
            _ => continue,
        };
        if named.iter().all(|(_, other)| *other != words) {
            named.push((step, words));
        }
    }
    // The window may open anywhere in the cycle.
    named.sort_by_key(|(step, _)| step.site.line);
    let what = if (1..=MOST_NAMED).contains(&named.len()) {
        listed(named.iter().map(|(_, words)| words))
    } else {
        "doing the same things to the same board".to_string()
    };
    let step = named.first().map_or(cycle[0], |(step, _)| step);
    let fact = Fact::new(
        FactKind::Loops,
        format!("it kept {what}, over and over"),
        "which variable should be different the next time that this line runs? Where does it change?",
    );
    Some(fact.at(&step.site))
}
