//! From a student's file to a program that answers calls.

pub mod cargo;
mod diagnostics;
pub(crate) mod entry;
mod libraries;
mod lint;
mod program;
pub(crate) mod toolchain;

pub(crate) use diagnostics::relocate;
pub use program::{BuildError, Goal, Program, Recipe};
