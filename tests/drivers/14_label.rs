//! How the tests of exercise 14 call `label`.

use std::cell::RefCell;

use queens::Board;

use super::exercise::label;

/// A call of `propagate`: the variable and the value.
type Try = (usize, usize);

/// Labels queens. `choice` says which open variable `choose` names: the "first", the
/// "last", or one that "varies" with the domains. Gives the answer of `label`, and
/// the variable and value of each call that it made of `propagate`.
pub fn run_label(
    domains: &[Vec<usize>],
    open: &[usize],
    choice: String,
) -> (Option<Vec<usize>>, Vec<Try>) {
    let choose = |domains: &[Vec<usize>], open: &[usize]| {
        let last = open.len().checked_sub(1)?;
        Some(match choice.as_str() {
            "first" => open[0],
            "last" => open[last],
            "varies" => open[domains.concat().len() % open.len()],
            _ => panic!("the choice is \"first\", \"last\" or \"varies\""),
        })
    };
    let tried = RefCell::new(Vec::new());
    let solution = label(domains, open, &choose, &|domains, variable, value| {
        assert!(
            domains
                .get(variable)
                .is_some_and(|own| own.contains(&value)),
            "propagate was given {value}, which is not in the domain of variable {variable}"
        );
        tried.borrow_mut().push((variable, value));
        let mut marks = marks_of(domains);
        wipe_rays(&mut marks, variable, value - 1);
        domains_of(&marks)
    });
    (solution, tried.into_inner())
}

/// A board with a mark on each square that is still possible.
fn marks_of(domains: &[Vec<usize>]) -> Board {
    let mut marks = Board::new(domains.len());
    for (row, domain) in domains.iter().enumerate() {
        domain.iter().for_each(|value| marks.place(row, value - 1));
    }
    marks
}

/// Walks from a square to the edge in all eight directions, and wipes what it passes.
fn wipe_rays(marks: &mut Board, row: usize, column: usize) {
    let size = marks.size();
    let step = |from: usize, by| from.checked_add_signed(by).filter(|&to| to < size);
    for (down, across) in [(0, 1), (1, 1), (1, 0), (1, -1)] {
        for way in [1, -1] {
            let mut at = (row, column);
            while let Some(next) = step(at.0, way * down).zip(step(at.1, way * across)) {
                marks.remove(next.0, next.1);
                at = next;
            }
        }
    }
}

fn domains_of(marks: &Board) -> Option<Vec<Vec<usize>>> {
    let mut domains = vec![Vec::new(); marks.size()];
    for (row, column) in marks.pieces() {
        domains[row].push(column + 1);
    }
    (!domains.contains(&Vec::new())).then_some(domains)
}
