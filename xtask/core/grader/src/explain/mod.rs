//! Puts what happened into words for someone in their first week of Rust. No I/O.
//!
//! Every [message](crate::message::Message) has the same shape: what happened, a picture, the
//! first wrong step with its lines, and one question.

mod call_failure;
mod compile_error;
mod failure;
mod flaw;
mod function;
mod replay;
pub mod rust_text;
mod tasks;
mod wrong_answer;

pub use call_failure::call_failure;
pub(crate) use compile_error::{compile_error, note_nothing_was_tested};
pub use failure::{show_finding, what_happened};
pub(crate) use function::{test_reports, untouched};
pub use tasks::{answer, title};
pub use wrong_answer::given;

#[cfg(test)]
mod tests;
