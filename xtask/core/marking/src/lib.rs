//! Compares a student's answers with the answer key.
//!
//! A sweep has up to a few hundred thousand calls, so this crate, unlike the rest
//! of the grader, is always compiled with optimisation. It does no I/O.

mod mark;
mod patterns;

pub use mark::{Marked, WrongAnswer, call_at, calls_from, difficulty, mark};
pub use patterns::{AnswerPatterns, asked_square};
