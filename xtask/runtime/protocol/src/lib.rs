//! What passes between the grader and the process that runs a student's code.
//!
//! The grader sends [`Calls`] and reads back [`Reply`]s. The expected answers, in
//! the [`Test`]s of the answer key, never leave the grader.
//!
//! It is written by hand, not with `serde`, because it is linked into every
//! program that a save builds, and compiled without cargo.

mod answer_key;
mod bytes;
mod calls;
mod convert;
mod reply;
mod step;
mod value;

pub use answer_key::{Expected, Test};
pub use bytes::Reader;
pub use calls::{CALLS_FILE, CallReader, Calls};
pub use convert::{FromValue, ToValue};
pub use reply::{MACHINE_FAULT, Mode, Panic, READY, REPLIES_FILE, Reply, Tally, VARIATION};
pub use step::{Action, BoardStep, Site, Step, WORK_DIR, work_file};
pub use value::{Named, Value};
