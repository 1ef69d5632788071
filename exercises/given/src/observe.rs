//! Lets `trace` and `growth` watch the calls on a `Board`. No exercise needs it.

use std::sync::OnceLock;

use crate::Board;

/// One call on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    New,
    Clone,
    Pieces,
    Look(usize, usize),
    Place(usize, usize),
    Remove(usize, usize),
}

static OBSERVER: OnceLock<fn(Event, &Board)> = OnceLock::new();

/// From now on `observer` hears of each call, with the board as the call left it.
/// Only the first observer of a process counts.
pub fn start(observer: fn(Event, &Board)) {
    OBSERVER.get_or_init(|| observer);
}

#[inline]
pub(crate) fn tell(event: Event, board: &Board) {
    if let Some(observer) = OBSERVER.get() {
        observer(event, board);
    }
}
