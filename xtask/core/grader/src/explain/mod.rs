//! Puts what happened into words for someone in their first week of Rust. No I/O.
//!
//! Every [message](crate::message::Message) has the same shape: the fact, a picture, the
//! call, then notes for what else is true and help for the question to ask next.

mod call_failure;
mod compile_error;
mod function;
mod panic;
pub mod rust_text;
mod sizes;
mod wrong_answer;

pub use call_failure::call_failure;
pub(crate) use compile_error::compile_error;
pub(crate) use function::{test_reports, untouched};
pub use wrong_answer::{given_board, wrong_answer};

#[cfg(test)]
mod tests;
