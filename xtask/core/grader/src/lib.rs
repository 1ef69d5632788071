//! Grades one exercise: compiles it alone, runs each test, and explains what failed.
//!
//! `check`, `watch`, `grade`, `diff` and `verify` all go through [`Grader`]:
//!
//! ```text
//! judging:   Work -> build -> run -------------------------+-> explain -> ExerciseReport -> view
//! teaching:  the failing call -> recording -> search -> finding
//! ```
//!
//! A verdict comes from the first line alone. No module uses one that comes later.

mod answer_key;
mod assessment;
mod build;
pub mod catalogue;
pub mod compile_mistakes;
mod crates;
mod diagnosis;
mod environment;
pub mod explain;
pub mod finding;
mod grader;
mod libraries;
pub mod message;
pub mod mistakes;
pub mod parallel;
pub mod recording;
pub mod report;
pub mod run;
mod sandbox;
pub mod search;
mod toolchain;
mod verdict_cache;
pub mod view;

pub use supervisor::Cancel;

pub use crate::answer_key::tests_of;
pub use crate::assessment::Assessment;
pub use crate::build::{Profile, Recipe};
pub use crate::grader::{Build, Grader};
pub use crate::sandbox::Sandbox;

/// The version of the kit.
pub const KIT_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The version of the compiler that builds the students' code.
pub const COMPILER_VERSION: &str = env!("GRADER_RUSTC_VERSION");
