//! Counts or reports the student's calls on `Board`.

use std::cell::Cell;
use std::process;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use protocol::{Mode, Reply, Step, Tally};
use queens::Board;
use queens::observe::{self, Event};

use crate::outbox;

static MODE: OnceLock<Mode> = OnceLock::new();
/// Off between calls, when the harness itself builds and reads boards.
static IN_CALL: AtomicBool = AtomicBool::new(false);
static COUNTS: [AtomicU64; 4] = [const { AtomicU64::new(0) }; 4];
static STEPS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Reporting a step reads the board, which must not count as a step.
    static REPORTING: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn set_up(mode: Mode) {
    MODE.get_or_init(|| mode);
    match mode {
        Mode::Quiet | Mode::Stepwise => {}
        Mode::Inspect => observe::start(count),
        Mode::TraceMoves | Mode::TraceLooks => observe::start(report),
    }
}

pub(crate) fn begin() {
    IN_CALL.store(true, Relaxed);
}

pub(crate) fn end() {
    IN_CALL.store(false, Relaxed);
    if MODE.get() == Some(&Mode::Inspect) {
        let [boards, looks, places, removes] = COUNTS.each_ref().map(|n| n.swap(0, Relaxed));
        outbox::send(Reply::Tally(Tally {
            boards,
            looks,
            places,
            removes,
        }));
    }
}

/// Runs `work` without counting or reporting it.
pub(crate) fn unobserved<T>(work: impl FnOnce() -> T) -> T {
    let before = REPORTING.replace(true);
    let result = work();
    REPORTING.set(before);
    result
}

fn is_observing() -> bool {
    IN_CALL.load(Relaxed) && !REPORTING.get()
}

fn count(event: Event, _: &Board) {
    let index = match event {
        Event::New | Event::Clone => 0,
        Event::Look(..) | Event::Pieces => 1,
        Event::Place(..) => 2,
        Event::Remove(..) => 3,
    };
    if is_observing() {
        COUNTS[index].fetch_add(1, Relaxed);
    }
}

fn report(event: Event, board: &Board) {
    let is_look = matches!(event, Event::Look(..) | Event::Pieces);
    if !is_observing() || is_look != (MODE.get() == Some(&Mode::TraceLooks)) {
        return;
    }
    if STEPS.fetch_add(1, Relaxed) >= Mode::LONGEST_TRACE {
        outbox::send(Reply::Cut);
        process::exit(0);
    }
    unobserved(|| {
        let board = board.clone();
        outbox::send(Reply::Step(Step { event, board }));
    });
}
