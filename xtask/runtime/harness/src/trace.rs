//! What the probes in an instrumented copy of a student's file call.

use std::fmt::{self, Debug, Write};
use std::panic::Location;
use std::sync::OnceLock;
use std::thread::{self, ThreadId};

use protocol::{Step, Variable};

use crate::observer;

/// A value is cut after this many bytes.
const LONGEST_VALUE: usize = 240;

/// A variable's name and value. A value that has no `Debug`, such as a closure, is `None`.
pub type Shown<'a> = (&'a str, Option<String>);

/// Whether a probe should report. Only one thread does, so that calls nest.
pub fn is_on() -> bool {
    static FIRST_THREAD: OnceLock<ThreadId> = OnceLock::new();
    observer::is_recording()
        && *FIRST_THREAD.get_or_init(|| thread::current().id()) == thread::current().id()
}

/// Reports that the statement on the caller's line is next.
#[track_caller]
pub fn statement(variables: &[Shown]) {
    if let Some(site) = observer::site(Location::caller()) {
        observer::record(Step::Statement(site, owned(variables)));
    }
}

/// Reports that a function begins on the caller's line.
#[track_caller]
pub fn enter(name: &str, parameters: &[Shown]) {
    if let Some(site) = observer::site(Location::caller()) {
        observer::record(Step::Enter(name.to_string(), site, owned(parameters)));
    }
}

fn owned(variables: &[Shown]) -> Vec<Variable> {
    variables
        .iter()
        .filter_map(|(name, value)| Some((name.to_string(), value.clone()?)))
        .collect()
}

/// Reports the end of a function when it is dropped, however the function returns.
#[derive(Default)]
pub struct Call {
    /// What the function returns.
    pub result: Option<String>,
}

impl Drop for Call {
    fn drop(&mut self) {
        if is_on() && !thread::panicking() {
            observer::record(Step::Leave(self.result.take()));
        }
    }
}

/// Runs a function's body, so that `return` and `?` come back to the probe after it.
pub fn run<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// `(&Subject(&x)).show()` finds [`WithDebug`] if `x` has `Debug`, and otherwise borrows
/// once more and finds [`WithoutDebug`]. This is known as autoref specialisation.
pub struct Subject<'a, T: ?Sized>(pub &'a T);

/// See [`Subject`].
pub trait WithDebug {
    /// The value as `{:?}` writes it.
    fn show(&self) -> Option<String>;
}

impl<T: Debug + ?Sized> WithDebug for Subject<'_, T> {
    fn show(&self) -> Option<String> {
        Some(written(&self.0))
    }
}

/// See [`Subject`].
pub trait WithoutDebug {
    /// Nothing.
    fn show(&self) -> Option<String> {
        None
    }
}

impl<T: ?Sized> WithoutDebug for &Subject<'_, T> {}

fn written(value: &dyn Debug) -> String {
    let mut text = Capped(String::new());
    if observer::unobserved(|| write!(text, "{value:?}")).is_err() {
        text.0.push('…');
    }
    text.0
}

/// Refuses more text once it is full, which ends the formatting of a huge value early.
struct Capped(String);

impl Write for Capped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = text.floor_char_boundary(LONGEST_VALUE - self.0.len());
        self.0.push_str(&text[..room]);
        if room < text.len() {
            Err(fmt::Error)
        } else {
            Ok(())
        }
    }
}

/// The text of a value, if it has one.
#[macro_export]
macro_rules! trace_value {
    ($value:expr) => {{
        use $crate::trace::{WithDebug as _, WithoutDebug as _};
        (&$crate::trace::Subject(&$value)).show()
    }};
}
