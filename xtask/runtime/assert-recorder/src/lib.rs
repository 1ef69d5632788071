//! Turns a file from `tests/` into an answer key.
//!
//! The grader compiles that file with this crate in the place of `pretty_assertions`,
//! and with functions that only describe a call in the place of the student's. Each
//! `assert_eq!(call, expected)` then writes both down instead of comparing them. It
//! happens once, so a save compiles no test and runs no oracle.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::{fs, thread};

use oracle::AnyPlacement;
use protocol::{Calls, Expected, Test};
pub use protocol::{ToValue, Value};
use queens::Board;

/// A call, not yet made, to a function that returns `T`. Only `assert_eq!` takes
/// one, so a test that is more than "a call and its answer" does not compile.
#[must_use = "compare the call with its answer, using assert_eq!"]
pub struct Call<T> {
    function: &'static str,
    arguments: Vec<Value>,
    returns: PhantomData<T>,
}

impl<T> Call<T> {
    /// Describes a call.
    pub fn new(function: &'static str, arguments: Vec<Value>) -> Call<T> {
        Call {
            function,
            arguments,
            returns: PhantomData,
        }
    }
}

/// What a test may expect of a function that returns `T`.
pub trait Expectation<T> {
    /// Its form in the answer key.
    fn expected(&self) -> Expected;
}

impl<T: ToValue> Expectation<T> for T {
    fn expected(&self) -> Expected {
        Expected::Exactly(self.to_value())
    }
}

impl Expectation<String> for &str {
    fn expected(&self) -> Expected {
        Expected::Exactly(self.to_value())
    }
}

impl<T: ToValue, const N: usize> Expectation<Vec<T>> for [T; N] {
    fn expected(&self) -> Expected {
        Expected::Exactly(self.to_value())
    }
}

impl Expectation<Option<Board>> for AnyPlacement {
    fn expected(&self) -> Expected {
        Expected::Placement(*self)
    }
}

/// Adds a call and its expected answer to the current test.
#[macro_export]
macro_rules! assert_eq {
    ($call:expr, $expected:expr $(, $($message:tt)*)?) => {
        $crate::record($call, &$expected, line!())
    };
}

#[doc(hidden)]
pub fn record<T>(call: Call<T>, expected: &impl Expectation<T>, line: u32) {
    add(call.function, call.arguments, expected.expected(), line);
}

thread_local! {
    // The test harness gives each test a thread, named after it.
    static CURRENT: RefCell<Option<Recording>> = const { RefCell::new(None) };
}

fn add(function: &str, arguments: Vec<Value>, expected: Expected, line: u32) {
    CURRENT.with_borrow_mut(|current| {
        let recording = current.get_or_insert_with(|| Recording::start(function, line));
        assert!(
            recording.test.function == function,
            "a test may call only one of the student's functions"
        );
        recording.calls.push(arguments);
        expected.put(&mut recording.test.expected);
        recording.test.length += 1;
    });
}

struct Recording {
    /// Sorting by this puts the tests in the order of their source file.
    file_name: String,
    test: Test,
    calls: Calls,
}

impl Recording {
    fn start(function: &str, line: u32) -> Recording {
        let thread = thread::current();
        let path = thread.name().expect("a thread named after its test");
        let last = path.rsplit("::").next().unwrap_or(path);
        let numbered = last
            .strip_prefix("case_")
            .and_then(|case| case.split_once('_'));
        let test = Test {
            name: numbered.map_or(last, |(_, name)| name).to_string(),
            function: function.to_string(),
            ..Test::default()
        };
        Recording {
            file_name: format!("{line:05}-{}.test", path.replace("::", "-")),
            test,
            calls: Calls::default(),
        }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.test.calls = self.calls.bytes().to_vec();
        let mut bytes = Vec::new();
        self.test.put(&mut bytes);
        fs::write(&self.file_name, bytes).expect("room for the answer key");
    }
}
