//! Which endgame takes over from the opening.
//!
//! A narrow endgame is quicker than a wide one, but only helps if the search gets
//! stuck inside it. So a search starts with the one that suits most boards of its
//! size, and moves up if it keeps backing out into the opening.

use super::endgame::Endgame;
use super::squares::BLOCK;
use super::{PastBudget, SearchState, Variable};

/// The dead ends in the opening that a rung may always have.
const FREE_DEAD_ENDS: u64 = 4;
/// Loading an endgame again costs about as much as this many of its nodes.
const NODES_PER_DEAD_END: u64 = 1000;

pub struct Ladder {
    narrow: Endgame<1>,
    medium: Endgame<2>,
    wide: Endgame<3>,
    rung: usize,
    dead_ends: u64,
}

impl Ladder {
    pub fn new() -> Self {
        Self {
            narrow: Endgame::new(),
            medium: Endgame::new(),
            wide: Endgame::new(),
            rung: 0,
            dead_ends: 0,
        }
    }

    /// Gets ready for a search of `n` queens, keeping only the memory.
    pub fn reset(&mut self, n: usize) {
        // The larger the board, the more variables are open where it gets stuck.
        self.rung = match n {
            ..=48 => 0,
            49..=165 => 1,
            _ => 2,
        };
        self.dead_ends = 0;
    }

    /// The endgame's verdict, or `None` if too many variables are open for it.
    pub fn label(
        &mut self,
        search: &mut SearchState,
        open: &[Variable],
    ) -> Option<Result<bool, PastBudget>> {
        match self.rung {
            0 => self.narrow.label(search, open),
            1 => self.medium.label(search, open),
            _ => self.wide.label(search, open),
        }
    }

    /// Notes that a value tried in the opening led nowhere, with `open` variables open.
    pub fn count_dead_end(&mut self, open: usize, nodes: u64) {
        // The opening is still leaving levels that it entered from a lower rung.
        if open <= (self.rung + 1) * BLOCK {
            return;
        }
        self.dead_ends += 1;
        if self.dead_ends > FREE_DEAD_ENDS + nodes / NODES_PER_DEAD_END {
            (self.rung, self.dead_ends) = (self.rung + 1, 0);
        }
    }
}
