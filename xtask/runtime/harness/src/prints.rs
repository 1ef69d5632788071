//! `println!` and its relatives, as the student's file sees them.
//!
//! A print inside a sweep runs millions of times, and must not make a right answer
//! too slow. So these print only when the grader looks closely at one call.

use std::fmt::{Arguments, Debug};
use std::io::{self, Write};
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

use protocol::Mode;

use crate::observer::unobserved;

static BYTES_LEFT: AtomicIsize = AtomicIsize::new(0);

pub(crate) fn set_up(mode: Mode) {
    if mode.is_observed() {
        BYTES_LEFT.store(64 << 10, Relaxed);
    }
}

pub fn print(text: Arguments, end: &str) {
    if BYTES_LEFT.load(Relaxed) > 0 {
        let text = unobserved(|| format!("{text}{end}"));
        BYTES_LEFT.fetch_sub(text.len() as isize, Relaxed);
        // Unbuffered, so that a print just before a crash is not lost.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

pub fn debug(line: u32, expression: &str, value: &dyn Debug) {
    print(
        format_args!("[line {line}] {expression} = {value:#?}"),
        "\n",
    );
}

/// As in `std`, but silent during a sweep.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{ $crate::prints::print(::std::format_args!($($text)*), ""); }};
}

/// As in `std`, but silent during a sweep.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => {{ $crate::prints::print(::std::format_args!($($text)*), "\n"); }};
}

/// As in `std`, but silent during a sweep.
#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::print!($($text)*) };
}

/// As in `std`, but silent during a sweep.
#[macro_export]
macro_rules! eprintln {
    ($($text:tt)*) => { $crate::println!($($text)*) };
}

/// As in `std`, but silent during a sweep.
#[macro_export]
macro_rules! dbg {
    () => { $crate::println!("[line {}]", ::std::line!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                $crate::prints::debug(::std::line!(), ::std::stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}
