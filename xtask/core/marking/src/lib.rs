//! Compares a student's answers with the answer key.
//!
//! A sweep has up to a few hundred thousand calls, so this crate, unlike the rest
//! of the grader, is always compiled with optimisation. It does no I/O.

mod mark;
mod survey;

pub use mark::{Marked, Miss, call_at, calls_from, difficulty, mark};
pub use survey::{Survey, asked_square};
