//! What the probes in an instrumented copy of a student's file call.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::{self, Debug, Write};
use std::panic::{self, AssertUnwindSafe};

use protocol::Step;

use crate::observer;

/// A value is cut after this many bytes. An 8×8 grid of `false` fits.
const LONGEST_VALUE: usize = 600;

thread_local! {
    /// The number of each text that has been sent.
    static TEXTS: RefCell<HashMap<String, usize>> = RefCell::default();
    static IS_FORMATTING: Cell<bool> = const { Cell::new(false) };
}

/// A value, or `None` if its type has no `Debug`, as a closure has none.
pub type Shown<'a> = Option<&'a dyn Debug>;

/// Reports that the code has reached the probe of this number.
pub fn probe(probe: usize, outcome: Shown, variables: &[(&str, Shown)]) {
    if !observer::is_recording() {
        return;
    }
    let variables = variables.iter().filter_map(|&(name, value)| {
        let value = formatted(value?)?;
        Some((number_of(name), number_of(&value)))
    });
    observer::record(Step::Probe {
        probe,
        outcome: outcome.and_then(formatted).map(|text| number_of(&text)),
        variables: variables.collect(),
    });
}

/// Sends a text the first time only.
fn number_of(text: &str) -> usize {
    TEXTS.with_borrow_mut(|texts| {
        if let Some(&number) = texts.get(text) {
            return number;
        }
        observer::record(Step::Text(text.to_string()));
        texts.insert(text.to_string(), texts.len());
        texts.len() - 1
    })
}

/// Whether a panic now would be in the student's own `Debug`, which their call did not ask for.
pub(crate) fn is_formatting() -> bool {
    IS_FORMATTING.get()
}

/// `None` if formatting it panics.
fn formatted(value: &dyn Debug) -> Option<String> {
    let mut text = Capped(String::new());
    IS_FORMATTING.set(true);
    let written = observer::unobserved(|| {
        panic::catch_unwind(AssertUnwindSafe(|| write!(text, "{value:?}")))
    });
    IS_FORMATTING.set(false);
    if written.ok()?.is_err() {
        text.0.push('…');
    }
    Some(text.0)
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

/// Runs a function's body, so that `return` and `?` come back to the probe after it.
pub fn run<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// `(&Subject(&x)).shown__()` finds [`WithDebug`] if `x` has `Debug`, and otherwise borrows
/// once more and finds [`WithoutDebug`]. This is known as autoref specialisation.
pub struct Subject<'a, T>(pub &'a T);

/// See [`Subject`].
pub trait WithDebug<'a> {
    /// The value.
    fn shown__(&self) -> Shown<'a>;
}

impl<'a, T: Debug> WithDebug<'a> for Subject<'a, T> {
    fn shown__(&self) -> Shown<'a> {
        Some(self.0)
    }
}

/// See [`Subject`].
pub trait WithoutDebug {
    /// Nothing.
    fn shown__(&self) -> Shown<'static> {
        None
    }
}

impl<T> WithoutDebug for &Subject<'_, T> {}
