//! The main loop: one call after another, until the last or the first panic.

use std::panic::{self, PanicHookInfo};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs, process, thread};

use protocol::{CALLS_FILE, CallReader, FromValue, Mode, Panic, Reply, ToValue, Value};
use queens::Board;

use crate::{observer, outbox, prints, threats, trace};

/// The same on every system, whatever `ulimit` says.
const STACK_BYTES: usize = 16 << 20;

/// A graded function: its name, and a wrapper that unpacks its arguments.
pub type Function = (&'static str, fn(&[Value]) -> Value);

/// The first panic of the current call. A panic in a thread is followed by another
/// where the thread is joined, and the first is the cause.
static FIRST_PANIC: Mutex<Option<Panic>> = Mutex::new(None);
/// Whether it holds one. Taking its lock after every call would slow a sweep by a quarter.
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

/// Answers the calls in [`CALLS_FILE`]. The command line is the function's name,
/// the mode, and then the stand-ins that it may not use.
pub fn serve(functions: &[Function]) -> ! {
    let words: Vec<String> = env::args().skip(1).collect();
    let [name, mode, forbidden @ ..] = words.as_slice() else {
        panic!("only the grader runs this program");
    };
    let mode = Mode::ALL[mode.parse::<usize>().expect("a mode")];
    let &(_, function) = functions
        .iter()
        .find(|(known, _)| known == name)
        .expect("a function of this exercise");
    let calls = outbox::or_give_up(fs::read(CALLS_FILE), "its calls cannot be read");

    outbox::open();
    threats::forbid(forbidden);
    prints::set_up(mode);
    observer::set_up(mode);
    panic::set_hook(Box::new(remember_panic));
    let worker = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || answer_all(function, &calls, mode));
    let finished = outbox::or_give_up(worker, "it cannot start a thread")
        .join()
        .is_ok();
    process::exit(if finished { 0 } else { 1 });
}

fn answer_all(function: fn(&[Value]) -> Value, calls: &[u8], mode: Mode) {
    let batch = if mode == Mode::Quiet { Mode::BATCH } else { 1 };
    let mut calls = CallReader::new(calls);
    let mut unsent = Vec::new();
    let mut waiting = 0;
    while let Some(arguments) = calls.next_call() {
        observer::begin();
        let result = panic::catch_unwind(|| function(arguments));
        observer::end();
        let panic = take_panic();
        match result {
            Ok(answer) => answer.put(&mut unsent),
            Err(_) => {
                Reply::Panic(panic.unwrap_or_else(unexplained_panic)).put(&mut unsent);
                break;
            }
        }
        waiting += 1;
        if waiting == batch {
            waiting = 0;
            outbox::send_bytes(&unsent);
            unsent.clear();
        }
    }
    outbox::send_bytes(&unsent);
}

fn remember_panic(info: &PanicHookInfo) {
    if trace::is_formatting() {
        return;
    }
    let mut panic = unexplained_panic();
    if let Some(message) = info.payload_as_str() {
        give_up_if_refused(message);
        panic.message = message.chars().take(400).collect();
    }
    if let Some(location) = info.location() {
        panic.file = location.file().to_string();
        panic.line = location.line() as usize;
    }
    if let Ok(mut first) = FIRST_PANIC.lock() {
        first.get_or_insert(panic);
        HAS_PANICKED.store(true, Relaxed);
    }
}

/// `thread::spawn` and `unwrap` put the system's error in their panic, as `{:?}` writes it.
fn give_up_if_refused(message: &str) {
    let Some((_, system_error)) = message.split_once("Os { code: ") else {
        return;
    };
    let is_any_of = |kinds: [&str; 2]| kinds.iter().any(|kind| system_error.contains(kind));
    if is_any_of(["WouldBlock", "OutOfMemory"]) {
        outbox::give_up("its limit on processes (`ulimit -u`) or on memory allows no more threads");
    }
    if is_any_of(["StorageFull", "QuotaExceeded"]) {
        outbox::give_up("its disk is full");
    }
}

fn take_panic() -> Option<Panic> {
    if !HAS_PANICKED.load(Relaxed) {
        return None;
    }
    HAS_PANICKED.store(false, Relaxed);
    FIRST_PANIC.lock().ok()?.take()
}

fn unexplained_panic() -> Panic {
    Panic {
        message: "(no message)".to_string(),
        file: String::new(),
        line: 0,
    }
}

/// Unpacks one argument.
pub fn argument<T: FromValue>(arguments: &[Value], index: usize) -> T {
    T::from_value(&arguments[index]).expect("an argument of the type in the signature")
}

/// Unpacks a `&Board` without copying it.
pub fn board_argument(arguments: &[Value], index: usize) -> &Board {
    arguments[index].board().expect("a board")
}

/// Packs an answer. Copying a board for that is no work of the student's.
pub fn answer(answer: &dyn ToValue) -> Value {
    observer::unobserved(|| answer.to_value())
}

/// The body that the grader gives to a function with a compile error. It exits rather than
/// panics, since a panic can be caught.
pub fn does_not_compile(function: &str) -> ! {
    outbox::send(Reply::Broken(function.to_string()));
    process::exit(0)
}
