//! Counting the completions of one frame, a batch of boards at a time.
//!
//! A recursive search asks "is there a safe square?" of one board, and the
//! processor often guesses the answer wrong and starts again. Here each row has
//! a pile of boards that wait for a queen in it. One step serves a whole batch
//! from one pile, with nothing to guess. In every mask, bit c is column c.

use crate::Square;

/// Boards served in one step: enough for a long loop, few enough to stay in cache.
const BATCH: usize = 256;

/// A pile is only added to while it holds less than a batch, so it stays under
/// two. The rest is room for a vector to be written past the last board.
const CAPACITY: usize = 2 * BATCH + 16;

/// Boards that wait for a queen in the same row.
///
/// A board is four masks of that row's squares: those attacked along a column,
/// along a `\` line and along a `/` line, and the safe ones still to try, of
/// which there is at least one.
#[derive(Clone)]
pub struct Pile {
    pub len: usize,
    /// An array for each mask, so that one load gets that mask of several boards.
    pub masks: [[u32; CAPACITY]; 4],
}

/// A row that the frame leaves without a queen.
#[derive(Clone, Copy)]
pub struct Row {
    /// The squares that no queen of the frame attacks.
    pub allowed: u32,
    /// How far it lies below the last such row.
    pub distance: u32,
}

/// Puts a queen on the first untried square of each board in `pile`, from
/// `start` on. The new board joins `below` if it has a safe square in `next`,
/// and the old one stays in `pile` if it has more squares to try.
pub type Step = fn(pile: &mut Pile, start: usize, below: &mut Pile, next: Row);

/// One thread's piles, which are empty between jobs.
pub struct PileSearch {
    size: usize,
    step: Step,
    piles: Vec<Pile>,
}

impl PileSearch {
    pub fn new(size: usize, step: Step) -> PileSearch {
        let empty = Pile {
            len: 0,
            masks: [[0; CAPACITY]; 4],
        };
        let piles = vec![empty; size];
        PileSearch { size, step, piles }
    }

    /// How many placements hold all the queens of `frame`.
    pub fn completions(&mut self, frame: &[Square]) -> u64 {
        let rows = open_rows(self.size, frame);
        if rows.iter().any(|row| row.allowed == 0) {
            return 0;
        }
        let Some(first) = rows.first() else { return 1 };
        let (last, piles) = (rows.len() - 1, &mut self.piles);
        for (masks, mask) in piles[0].masks.iter_mut().zip([0, 0, 0, first.allowed]) {
            masks[0] = mask;
        }
        piles[0].len = 1;
        let mut count = 0;
        loop {
            // One column is left for the last row: a board that gets there is a solution.
            count += std::mem::take(&mut piles[last].len) as u64;
            let Some(row) = next_to_serve(&piles[..last]) else {
                return count;
            };
            let (above, below) = piles.split_at_mut(row + 1);
            let start = above[row].len.saturating_sub(BATCH);
            (self.step)(&mut above[row], start, &mut below[0], rows[row + 1]);
        }
    }
}

/// The lowest pile with a full batch, which keeps memory small. Failing that,
/// the highest with any board, which fills the ones under it.
fn next_to_serve(piles: &[Pile]) -> Option<usize> {
    let full = piles.iter().rposition(|pile| pile.len >= BATCH);
    full.or_else(|| piles.iter().position(|pile| pile.len > 0))
}

fn open_rows(size: usize, frame: &[Square]) -> Vec<Row> {
    let mut rows = Vec::with_capacity(size);
    let mut previous = 0;
    for row in (0..size).filter(|&row| frame.iter().all(|queen| queen.0 != row)) {
        let mut allowed = (1 << size) - 1;
        for &(queen_row, column) in frame {
            let (queen, reach) = (1u32 << column, queen_row.abs_diff(row));
            allowed &= !(queen | queen << reach | queen >> reach);
        }
        let distance = (row - previous) as u32;
        rows.push(Row { allowed, distance });
        previous = row;
    }
    rows
}

#[cfg(test)]
mod tests;
