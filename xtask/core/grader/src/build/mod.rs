//! From a student's file to a program that answers calls, or to the compiler's errors.

mod compile;
mod compiler;
pub(crate) mod conversions;
mod diagnostics;
mod main_rs;
mod recipe;
mod salvage;

pub(crate) use compile::{Built, CompileFailure, CompileOutcome, SignatureError, compile, lint};
pub(crate) use diagnostics::{Diagnostic, Span};
pub(crate) use recipe::with_real_paths;
pub use recipe::{Profile, Recipe};
pub(crate) use salvage::{Salvage, salvage};
