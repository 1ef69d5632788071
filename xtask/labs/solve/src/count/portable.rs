//! The step for any processor: one board at a time, with no branch to guess.

use super::search::{Pile, Row};

/// See [`Step`](super::search::Step).
pub fn step(pile: &mut Pile, start: usize, below: &mut Pile, next: Row) {
    let (mut kept, mut added) = (start, below.len);
    for index in start..pile.len {
        let [columns, diagonals, antidiagonals, untried] = load(pile, index);
        let rest = untried & untried.wrapping_sub(1);
        let queen = untried ^ rest;
        kept = keep_if_alive(pile, kept, [columns, diagonals, antidiagonals, rest]);

        let columns = columns | queen;
        let diagonals = (diagonals | queen) << next.distance;
        let antidiagonals = (antidiagonals | queen) >> next.distance;
        let safe = next.allowed & !(columns | diagonals | antidiagonals);
        added = keep_if_alive(below, added, [columns, diagonals, antidiagonals, safe]);
    }
    (pile.len, below.len) = (kept, added);
}

fn load(pile: &Pile, index: usize) -> [u32; 4] {
    pile.masks.each_ref().map(|masks| masks[index])
}

/// Writes the board at `end` in any case, and returns an end that is past it
/// only if it has a square to try. The next board overwrites a dead one.
fn keep_if_alive(pile: &mut Pile, end: usize, board: [u32; 4]) -> usize {
    for (masks, mask) in pile.masks.iter_mut().zip(board) {
        masks[end] = mask;
    }
    let [.., untried] = board;
    end + usize::from(untried != 0)
}
