//! Lets the grader watch the calls on a `Board`. No exercise needs it.

use std::panic::Location;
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

/// Hears of a call, the board as the call finds it, and the line that makes the call.
pub type Observer = fn(Event, &Board, &Location);

static OBSERVER: OnceLock<Observer> = OnceLock::new();

/// From now on `observer` hears of each call. Only the first observer of a process counts.
pub fn start(observer: Observer) {
    OBSERVER.get_or_init(|| observer);
}

#[inline]
#[track_caller]
pub(crate) fn tell(event: Event, board: &Board) {
    if let Some(observer) = OBSERVER.get() {
        observer(event, board, Location::caller());
    }
}
