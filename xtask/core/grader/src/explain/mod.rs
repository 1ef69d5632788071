//! Puts what happened into words for someone in their first week of Rust. No I/O.
//!
//! Every [message](crate::message::Message) has the same shape: the fact, a picture, the
//! call, the evidence, then notes for what else is true and help for the question to ask.

mod call_failure;
mod compile_error;
mod facts;
mod failure;
mod flaw;
mod function;
mod panic;
mod replay;
pub mod rust_text;
mod sizes;
mod tasks;
mod wrong_answer;

pub use call_failure::call_failure;
pub(crate) use compile_error::{compile_error, note_nothing_was_tested};
pub use facts::{excerpt, show_facts};
pub(crate) use function::{test_reports, untouched};
pub use tasks::{answer, title};
pub use wrong_answer::{given, wrong_answer};

#[cfg(test)]
mod tests;
