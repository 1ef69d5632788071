//! Compiles one exercise, alone.

use std::path::PathBuf;

use anyhow::{Context, Result};
use course::{Exercise, HELPERS, Source, Work, text};
use supervisor::{Cancel, Ending};

use super::diagnostics::{self, Diagnostic};
use super::entry::{self, WORK};
use super::{cargo, toolchain};
use crate::report::Location;
use crate::scratch::Scratch;
use crate::{Cancelled, Grader, explain};

/// Processor time for the compiler. An exercise needs a tenth of a second.
const COMPILE_SECONDS: u64 = 10;

/// What to build a student's file for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To answer calls, built as quickly as can be.
    Quick,
    /// To answer a great many calls: lightly optimised.
    Brisk,
    /// To answer calls as quickly as can be. Overflow checks stay on.
    Optimised,
    /// To run the student's own `#[test]` functions.
    UnitTests,
    /// Only to hear what clippy says.
    Lint,
}

/// What goes into a program.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    /// The exercise.
    pub exercise: &'a Exercise,
    /// The student's answer to it.
    pub work: &'a Work,
    /// What to build it for.
    pub goal: Goal,
    /// Other exercises to compile beside it, with the student's text of each. Those
    /// about threats take the place of the stand-ins. Grading uses none.
    pub companions: &'a [(&'a Exercise, String)],
}

impl<'a> Recipe<'a> {
    /// The exercise on its own, with stand-ins.
    pub fn new(exercise: &'a Exercise, work: &'a Work, goal: Goal) -> Recipe<'a> {
        Recipe {
            exercise,
            work,
            goal,
            companions: &[],
        }
    }
}

/// Why the student's files make no program.
#[derive(Clone, Debug)]
pub struct BuildError {
    /// The explanation, as plain text.
    pub message: String,
    /// Where the first error is, if it has a place.
    pub location: Option<Location>,
}

/// A compiled exercise. It is deleted when dropped.
pub struct Program<'a> {
    pub(crate) grader: &'a Grader,
    pub(crate) recipe: Recipe<'a>,
    pub(crate) built: Scratch,
}

pub(super) struct Compiled {
    scratch: Scratch,
    ending: Ending,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// What the compiler printed besides them.
    remarks: String,
}

impl Compiled {
    fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

impl Grader {
    /// Compiles a student's file. The inner error is theirs; the outer is the kit's.
    pub fn build<'a>(
        &'a self,
        recipe: Recipe<'a>,
        cancel: &Cancel,
    ) -> Result<Result<Program<'a>, BuildError>> {
        if let Some(message) = explain::file::unusable(recipe.exercise, recipe.work) {
            let location = None;
            return Ok(Err(BuildError { message, location }));
        }
        let with_helpers = recipe.work.may_use_helpers()
            || recipe
                .companions
                .iter()
                .any(|(_, text)| text.contains("helpers"));
        let mut compiled = self.compile(&recipe, with_helpers, cancel)?;
        if !compiled.succeeded() && with_helpers && compiled.blames_helpers() {
            // The word may only be in a comment. If so, helpers.rs is not to blame.
            let alone = self.compile(&recipe, false, cancel)?;
            if alone.succeeded() || !alone.misses_helpers() {
                compiled = alone;
            }
        }
        if !compiled.succeeded() {
            return compiled.explain(&recipe).map(Err);
        }
        Ok(Ok(Program {
            grader: self,
            recipe,
            built: compiled.scratch,
        }))
    }

    pub(super) fn compile(
        &self,
        recipe: &Recipe,
        with_helpers: bool,
        cancel: &Cancel,
    ) -> Result<Compiled> {
        let libraries = self.libraries()?;
        let crates = &recipe.exercise.crates;
        let files = crates
            .iter()
            .map(|name| cargo::build_crate(&self.course, name));
        let files = files.collect::<Result<Vec<PathBuf>>>()?;
        let scratch = self.cache.scratch()?;
        let root = entry::student(&self.course, recipe, with_helpers);
        self.lay_out(recipe, &root, &scratch)?;

        let crate_dirs = files.iter().filter_map(|file| file.parent());
        let place = toolchain::Place {
            dir: scratch.path(),
            sandbox: self.sandbox.as_ref(),
            readable: crate_dirs.chain([&*libraries.0]).collect(),
        };
        let (compiler, flags): (_, &[&str]) = match recipe.goal {
            Goal::Quick => ("rustc", &["--cap-lints=allow"]),
            Goal::Brisk => ("rustc", &["--cap-lints=allow", "-Copt-level=1"]),
            Goal::Optimised => ("rustc", &["--cap-lints=allow", "-Copt-level=3"]),
            Goal::UnitTests => ("rustc", &["--cap-lints=allow", "--test"]),
            Goal::Lint => ("clippy-driver", &["--cap-lints=warn", "--emit=metadata"]),
        };
        let mut rustc = toolchain::compiler(compiler, place);
        toolchain::as_program(&mut rustc).args(flags);
        rustc.args(["--error-format=json", "--diagnostic-width=78"]);
        libraries.link(&mut rustc, "queens", "queens");
        libraries.link(&mut rustc, "harness", "harness");
        for (name, file) in crates.iter().zip(&files) {
            toolchain::link(&mut rustc, &name.replace('-', "_"), file);
        }

        let outcome = supervisor::run(rustc, toolchain::limits(COMPILE_SECONDS), cancel)
            .with_context(|| format!("{compiler} cannot be run. Is Rust fully installed?"))?;
        Cancelled::check(outcome.ending)?;
        let printed = outcome.output.head();
        let (diagnostics, remarks) = diagnostics::parse(&printed, &root, recipe.work);
        // A message that is too long to keep cannot be read, and is the student's doing.
        let is_cut = outcome.output.length > printed.len() as u64;
        let ending = match outcome.ending {
            Ending::Exited(1) if is_cut => Ending::Flooded,
            other => other,
        };
        Ok(Compiled {
            scratch,
            ending,
            diagnostics,
            remarks,
        })
    }

    fn lay_out(&self, recipe: &Recipe, root: &str, scratch: &Scratch) -> Result<()> {
        let write = |name: &str, text: &str| scratch.write(&format!("{WORK}/{name}"), text);
        scratch.write("main.rs", root)?;
        write(&recipe.exercise.file_name(), recipe.work.exercise.text())?;
        write(HELPERS, recipe.work.helpers.text())?;
        for (exercise, text) in recipe.companions {
            write(&exercise.file_name(), text)?;
        }
        if recipe.exercise.has_drivers() {
            let drivers = text::read(&self.course.drivers_file(recipe.exercise))?;
            scratch.write("graded/drivers.rs", drivers)?;
        }
        Ok(())
    }
}

impl Compiled {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|found| found.is_error)
    }

    fn blames_helpers(&self) -> bool {
        self.errors().next().is_none() || self.errors().any(|error| error.is_in(HELPERS))
    }

    fn misses_helpers(&self) -> bool {
        let is_unknown_name = |error: &Diagnostic| error.summary.contains("cannot find");
        self.errors()
            .any(|e| e.summary.contains("helpers") || is_unknown_name(e))
    }

    fn explain(&self, recipe: &Recipe) -> Result<BuildError> {
        let Recipe { exercise, work, .. } = recipe;
        let errors: Vec<&Diagnostic> = self.errors().collect();
        if errors.is_empty() {
            // With no word from the compiler, only a limit can be the student's doing.
            let is_own_fault = !matches!(self.ending, Ending::Exited(_));
            anyhow::ensure!(is_own_fault, "the compiler failed:\n{}", self.remarks);
            let message = explain::file::too_hard(exercise, work);
            let location = None;
            return Ok(BuildError { message, location });
        }
        let lacks_helpers = !matches!(work.helpers, Source::Text(_)) && work.may_use_helpers();
        Ok(diagnostics::explain(&errors, exercise, work, lacks_helpers))
    }
}
