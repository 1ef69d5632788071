//! Counts and records the student's uses of `Board` and of `crate::threats`.

use std::cell::Cell;
use std::panic::Location;
use std::process;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use protocol::{Action, BoardStep, Mode, Reply, Site, Step, Tally};
use queens::Board;
use queens::observe::{self, Event};

use crate::outbox;

/// Half of what the grader reads, so that the answer always fits after the steps.
const MAX_STEP_BYTES: usize = 4 << 20;

static MODE: OnceLock<Mode> = OnceLock::new();
/// Off between calls, when the harness itself builds and reads boards.
static IN_CALL: AtomicBool = AtomicBool::new(false);
static IS_RECORDING: AtomicBool = AtomicBool::new(false);
static COUNTS: [AtomicU64; 4] = [const { AtomicU64::new(0) }; 4];
static STEPS: AtomicUsize = AtomicUsize::new(0);
static STEP_BYTES: AtomicUsize = AtomicUsize::new(0);
static HAS_OTHER_THREADS: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Recording a step reads the board, which must not count as a step.
    static IS_UNOBSERVED: Cell<bool> = const { Cell::new(false) };
    static IS_CALLING_THREAD: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn set_up(mode: Mode) {
    MODE.get_or_init(|| mode);
    IS_RECORDING.store(
        matches!(mode, Mode::RecordMoves | Mode::RecordLooks),
        Relaxed,
    );
    if mode.is_observed() {
        observe::start(hear);
    }
}

pub(crate) fn begin() {
    IS_CALLING_THREAD.set(true);
    IN_CALL.store(true, Relaxed);
}

pub(crate) fn end() {
    IN_CALL.store(false, Relaxed);
    if MODE.get().is_some_and(|mode| mode.is_observed()) {
        let [boards, looks, places, removes] = COUNTS.each_ref().map(|n| n.swap(0, Relaxed));
        outbox::send(Reply::Tally(Tally {
            boards,
            looks,
            places,
            removes,
        }));
    }
}

/// Runs `work` without counting or recording it.
pub(crate) fn unobserved<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_UNOBSERVED.replace(true);
    let result = work();
    IS_UNOBSERVED.set(before);
    result
}

fn is_observing() -> bool {
    IN_CALL.load(Relaxed) && !IS_UNOBSERVED.get()
}

/// Only the thread that made the call is recorded, so that calls nest.
pub(crate) fn is_recording() -> bool {
    if !IS_RECORDING.load(Relaxed) || !is_observing() {
        return false;
    }
    if !IS_CALLING_THREAD.get() && !HAS_OTHER_THREADS.swap(true, Relaxed) {
        record(Step::OtherThread);
    }
    IS_CALLING_THREAD.get()
}

fn hear(event: Event, board: &Board, caller: &Location) {
    if !is_observing() {
        return;
    }
    let (count, action) = match event {
        Event::New => (0, Action::New),
        Event::Clone => (0, Action::Clone),
        Event::Pieces => (1, Action::Pieces),
        Event::Look(row, column) => (1, Action::Look((row, column))),
        Event::Place(row, column) => (2, Action::Place((row, column))),
        Event::Remove(row, column) => (3, Action::Remove((row, column))),
    };
    COUNTS[count].fetch_add(1, Relaxed);
    record_action(action, board, caller);
}

/// Records an action, unless a driver or a stand-in made it.
pub(crate) fn record_action(action: Action, board: &Board, caller: &Location) {
    if !is_recording() {
        return;
    }
    let Some(site) = site(caller) else { return };
    let is_look = matches!(action, Action::Look(_) | Action::Pieces);
    if is_look && MODE.get() == Some(&Mode::RecordMoves) {
        return;
    }
    let board = unobserved(|| board.clone());
    record(Step::Board(BoardStep {
        action,
        board,
        site,
    }));
}

/// The line of `caller`, if that is in one of the student's files.
fn site(caller: &Location) -> Option<Site> {
    Some(Site {
        file: protocol::work_file(caller.file())?.to_string(),
        line: caller.line() as usize,
    })
}

/// Sends a step at once, so that it survives a crash or a hang.
pub(crate) fn record(step: Step) {
    let mut bytes = Vec::new();
    unobserved(|| Reply::Step(step).put(&mut bytes));
    let sent = STEP_BYTES.fetch_add(bytes.len(), Relaxed) + bytes.len();
    if STEPS.fetch_add(1, Relaxed) >= Mode::MAX_STEPS || sent > MAX_STEP_BYTES {
        outbox::send(Reply::Cut);
        process::exit(0);
    }
    outbox::send_bytes(&bytes);
}
