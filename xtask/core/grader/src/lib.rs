//! Grades one exercise: compiles it alone, runs each test, and explains what failed.
//!
//! `check`, `watch`, `grade` and `verify` all go through [`Grader::grade`]:
//!
//! ```text
//! Work -> build -> run -> explain -> ExerciseReport -> view
//! ```

pub mod build;
mod cache;
pub mod explain;
mod grade;
pub mod hints;
mod key;
pub mod mistakes;
pub mod parallel;
mod progress;
pub mod report;
pub mod run;
mod sandbox;
mod scratch;
pub mod view;

use std::sync::OnceLock;

use anyhow::Result;
use course::Course;
pub use supervisor::Cancel;

pub use crate::grade::Assessment;
pub use crate::run::Cancelled;
pub use crate::sandbox::Sandbox;

/// The version of the kit.
pub const KIT_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The version of the compiler that builds the students' code.
pub const COMPILER_VERSION: &str = env!("GRADER_RUSTC_VERSION");

/// Grades the exercises of one course. Threads may share it.
pub struct Grader {
    /// The course.
    pub course: Course,
    cache: cache::Cache,
    sandbox: Option<Sandbox>,
    libraries_digest: OnceLock<u64>,
}

impl Grader {
    /// A grader for the student's own code, which it trusts as `cargo run` would.
    pub fn new(course: Course) -> Result<Grader> {
        Ok(Grader {
            cache: cache::Cache::open()?,
            course,
            sandbox: None,
            libraries_digest: OnceLock::new(),
        })
    }

    /// The same grader, compiling and running code only inside `sandbox`.
    pub fn sandboxed(self, sandbox: Sandbox) -> Grader {
        let sandbox = Some(sandbox);
        Grader { sandbox, ..self }
    }

    /// The same grader in a sandbox. Where there is none, it says so and goes on without.
    pub fn sandboxed_if_possible(self) -> Grader {
        match Sandbox::find(&self.course) {
            Ok(sandbox) => self.sandboxed(sandbox),
            Err(reason) => {
                let warning =
                    format!("this code runs with no sandbox, and with all your rights: {reason:#}");
                eprintln!("{}", explain::text::labelled("warning: ", &warning));
                self
            }
        }
    }
}
