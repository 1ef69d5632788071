//! What the compiler and clippy would say of a file. It changes no verdict.

use anyhow::Result;
use course::{Exercise, Work};
use supervisor::Cancel;

use super::{Goal, Recipe, toolchain};
use crate::Grader;

impl Grader {
    /// Each warning on the exercise's own file, as the compiler prints it.
    /// `None` if clippy is not installed.
    pub fn lint(
        &self,
        exercise: &Exercise,
        work: &Work,
        cancel: &Cancel,
    ) -> Result<Option<Vec<String>>> {
        if !toolchain::tool("clippy-driver").exists() {
            return Ok(None);
        }
        let recipe = Recipe::new(exercise, work, Goal::Lint);
        let compiled = self.compile(&recipe, work.may_use_helpers(), cancel)?;
        let found = compiled.diagnostics.into_iter();
        let own = found.filter(|remark| remark.is_in(&exercise.file_name()));
        Ok(Some(own.map(|remark| remark.rendered).collect()))
    }
}
