//! Puts what happened into words for someone in their first week of Rust. No I/O.
//!
//! Every message has the same shape: the fact, a picture, the call, then `note:`
//! for what else is true and `help:` for the question to ask next.

pub mod drawing;
pub(crate) mod file;
mod message;
pub mod mishap;
pub(crate) mod panic;
pub mod rust_text;
mod sizes;
pub mod text;
mod verdicts;
pub mod wrong;

pub use message::Message;
pub(crate) use verdicts::{Context, reports, todo};
