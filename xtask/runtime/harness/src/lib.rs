//! The program around a student's file.
//!
//! It reads calls, makes them, and writes down what came back. It holds no expected
//! answer and passes no verdict, so nothing that the student's code prints, and no
//! way in which it exits, can look like a pass.

mod observer;
mod outbox;
#[doc(hidden)]
pub mod prints;
mod serve;
#[doc(hidden)] // So that the compiler suggests `crate::threats`, not this path.
pub mod threats;
#[doc(hidden)]
pub mod trace;
#[doc(hidden)]
pub mod variations;

pub use protocol::{FromValue, ToValue, Value};
pub use serve::{Function, answer, argument, board_argument, does_not_compile, serve};
