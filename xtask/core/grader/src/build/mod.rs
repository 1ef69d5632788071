//! From a student's file to a program that answers calls, or to the compiler's errors.

mod compile;
mod diagnostics;
mod main_rs;
mod recipe;

pub(crate) use compile::{CompileFailure, CompileOutcome, SignatureError, compile, lint};
pub(crate) use diagnostics::Diagnostic;
pub(crate) use recipe::with_real_paths;
pub use recipe::{Profile, Recipe};
