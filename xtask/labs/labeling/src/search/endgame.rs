//! The bottom of the search tree, where all domains are narrowed at once.
//!
//! A processor cannot predict whether a value will fail, and each wrong guess costs
//! more than a node. So the search goes down with a batch of placements at a time,
//! and tries their values in a loop that never branches on the result. A batch is in
//! depth-first order, so the first solution is that of the plain recursion, and the
//! values tried beyond it are easily left out of the count.

use std::hint::select_unpredictable;

use super::small_board::SmallBoard;
use super::squares::Squares;
use super::{PastBudget, SearchState, Variable};

/// Labels the last variables. It keeps its memory from one use to the next.
pub struct Endgame<const W: usize> {
    board: SmallBoard<W>,
    batches: Vec<Vec<Placement<W>>>,
}

impl<const W: usize> Endgame<W> {
    pub fn new() -> Self {
        Self {
            board: SmallBoard::new(),
            batches: Vec::new(),
        }
    }

    /// Whether the open variables, given in the strategy's order, can all take a value.
    /// `None` if there are more of them than lanes.
    pub fn label(
        &mut self,
        search: &mut SearchState,
        open: &[Variable],
    ) -> Option<Result<bool, PastBudget>> {
        if open.len() > Squares::<W>::LANES {
            return None;
        }
        let empty_batch = || Vec::with_capacity(batch_size(u64::MAX, W));
        self.batches.resize_with(Squares::<W>::LANES, empty_batch);
        let domains = self.board.load(search, open);
        let root = Placement {
            domains,
            closed: domains.empty_lanes(),
            values_of_next: 0,
            lane: 0,
            parent: 0,
            bit: 0,
            nodes: 0,
        };
        let batches = &mut self.batches[..open.len()];
        let solvable = first_solvable(search, &self.board, &mut [root], batches);
        Some(solvable.map(|position| position.is_some()))
    }
}

/// Some queens, which leave a value for each open variable.
#[derive(Clone, Copy)]
struct Placement<const W: usize> {
    domains: Squares<W>,
    /// A bit for each lane that is not open. These lanes, and no others, are empty.
    closed: u64,
    /// The variable to label next.
    lane: u8,
    /// The values to try for the next placement in the batch. Kept here, they can be
    /// read before it is known whether this one has any left.
    values_of_next: u64,
    /// The placement in the batch above that this one came from, and by which value.
    parent: u16,
    bit: u8,
    /// How many values had been tried for this batch, with this one.
    nodes: u32,
}

/// The next value to try in a batch: the placement, and the values that it has left.
struct Cursor {
    position: usize,
    untried: u64,
}

/// The first of the placements that leads to a solution, which goes into `search`.
/// `batches` has a buffer for each variable that is open in them.
fn first_solvable<const W: usize>(
    search: &mut SearchState,
    board: &SmallBoard<W>,
    parents: &mut [Placement<W>],
    batches: &mut [Vec<Placement<W>>],
) -> Result<Option<usize>, PastBudget> {
    if parents.is_empty() {
        return Ok(None);
    }
    let next_in_order = board.lanes() - batches.len();
    let Some((batch, deeper)) = batches.split_first_mut() else {
        return Ok(Some(0));
    };
    let mut values = 0;
    for parent in parents.iter_mut().rev() {
        let lane = if search.first_fail {
            parent.domains.smallest_lane()
        } else {
            next_in_order
        };
        parent.lane = lane as u8;
        parent.values_of_next = values;
        values = parent.domains.lane(lane);
        parent.closed |= 1 << lane;
    }
    let mut cursor = Cursor {
        position: 0,
        untried: values,
    };
    while cursor.position < parents.len() {
        let size = batch_size(search.nodes, W);
        batch.resize(size.max(batch.len()), parents[0]);
        let (survivors, nodes) = fill(&mut batch[..size], board, parents, &mut cursor);
        if let Some(solvable) = first_solvable(search, board, &mut batch[..survivors], deeper)? {
            let child = &batch[solvable];
            let parent = usize::from(child.parent);
            let (index, value) = board.real_square(parents[parent].lane.into(), child.bit.into());
            search.values[index] = value;
            search.nodes += u64::from(child.nodes);
            return Ok(Some(parent));
        }
        search.count_nodes(nodes.into())?;
    }
    Ok(None)
}

/// Batches grow with the search, so the work beyond a solution stays a small share.
/// Wide placements come in smaller ones, which still fit the processor's cache.
fn batch_size(nodes: u64, width: usize) -> usize {
    let blocks = (width * width) as u64;
    ((nodes / 64).min(128) / blocks).max(1) as usize
}

/// Tries values until the batch is full or none is left. Returns how many
/// placements the batch now holds, and how many values that took.
#[inline(never)]
fn fill<const W: usize>(
    batch: &mut [Placement<W>],
    board: &SmallBoard<W>,
    parents: &[Placement<W>],
    cursor: &mut Cursor,
) -> (usize, u32) {
    let (mut survivors, mut nodes) = (0, 0);
    let Cursor {
        mut position,
        mut untried,
    } = *cursor;
    while let (Some(parent), Some(child)) = (parents.get(position), batch.get_mut(survivors)) {
        let bit = untried.trailing_zeros() as usize;
        let domains = parent
            .domains
            .without(board.attacks(parent.lane.into(), bit));
        nodes += 1;
        (child.domains, child.closed) = (domains, parent.closed);
        (child.parent, child.bit, child.nodes) = (position as u16, bit as u8, nodes);
        // A placement that emptied an open lane is overwritten by the next.
        survivors += usize::from(domains.empty_lanes() == parent.closed);
        untried &= untried - 1;
        position += usize::from(untried == 0);
        untried = select_unpredictable(untried == 0, parent.values_of_next, untried);
    }
    *cursor = Cursor { position, untried };
    (survivors, nodes)
}
