//! Grades one exercise: compiles it alone, runs each test, and explains what failed.
//!
//! `check`, `watch`, `grade`, `diff` and `verify` all go through [`Grader`]:
//!
//! ```text
//! Work -> build -> run -> evidence -> mistakes -> explain -> ExerciseReport -> view
//! ```
//!
//! No module uses one that comes later in that line.

mod answer_key;
mod assessment;
mod build;
mod cache_key;
pub mod compile_mistakes;
mod crates;
mod environment;
pub mod evidence;
pub mod explain;
mod fact_kind;
mod grader;
mod libraries;
pub mod message;
pub mod mistakes;
pub mod parallel;
pub mod report;
pub mod run;
mod sandbox;
mod toolchain;
mod verdict_cache;
pub mod view;

pub use supervisor::Cancel;

pub use crate::assessment::Assessment;
pub use crate::build::{Diagnostic, Profile, Recipe, Span};
pub use crate::environment::Cancelled;
pub use crate::fact_kind::FactKind;
pub use crate::grader::{Build, EditedBuild, Grader};
pub use crate::sandbox::Sandbox;

/// The version of the kit.
pub const KIT_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The version of the compiler that builds the students' code.
pub const COMPILER_VERSION: &str = env!("GRADER_RUSTC_VERSION");
