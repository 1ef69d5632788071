//! Compiles one exercise, alone.

use anyhow::{Result, bail};
use course::{Function, HELPERS, OwnType, Source};
use files::Scratch;
use supervisor::Ending;

use super::compiler::{Compilation, run_compiler, run_on_a_sound_machine};
use super::diagnostics::Diagnostic;
use super::main_rs;
use super::recipe::Recipe;
use crate::environment::Environment;
use crate::toolchain;

pub(crate) enum CompileOutcome {
    Built(Built),
    Failed(CompileFailure),
}

pub(crate) struct Built {
    /// The folder that holds the program.
    pub(crate) dir: Scratch,
}

/// Why the student's files make no program.
pub(crate) enum CompileFailure {
    Missing,
    Unreadable(String),
    /// The compiler ran out of time or memory.
    TooHard,
    /// A type of the stub is missing, or has other fields.
    ChangedType(OwnType),
    /// In the exercise's file, or in `helpers.rs` if it uses that.
    Errors {
        signatures: Vec<(Function, SignatureError)>,
        errors: Vec<Diagnostic>,
    },
}

impl CompileFailure {
    pub(super) fn is_about_the_signature_of(&self, function: &Function) -> bool {
        matches!(self, CompileFailure::Errors { signatures, .. }
            if signatures.iter().any(|(changed, _)| changed.name() == function.name()))
    }

    pub(crate) fn errors(&self) -> &[Diagnostic] {
        match self {
            CompileFailure::Errors { errors, .. } => errors,
            CompileFailure::Missing
            | CompileFailure::Unreadable(_)
            | CompileFailure::TooHard
            | CompileFailure::ChangedType(_) => &[],
        }
    }
}

/// How a function departs from its stub.
#[derive(Clone, Copy)]
pub(crate) enum SignatureError {
    Missing,
    Private,
    Changed,
}

/// Compiles a student's file. An `Err` is the kit's or the machine's fault.
pub(crate) fn compile(environment: &Environment, recipe: &Recipe) -> Result<CompileOutcome> {
    match &recipe.work.exercise {
        Source::Text(_) => {}
        Source::Missing => return Ok(CompileOutcome::Failed(CompileFailure::Missing)),
        Source::Unreadable(reason) => {
            return Ok(CompileOutcome::Failed(CompileFailure::Unreadable(
                reason.clone(),
            )));
        }
    }
    let with_helpers = recipe.reaches_helpers();
    let mut compilation = run_on_a_sound_machine(environment, recipe, with_helpers)?;
    if with_helpers && compilation.may_be_the_helpers_fault() {
        // `helpers` may be only the name of a variable. Then that file is not to blame.
        let alone = run_on_a_sound_machine(environment, recipe, false)?;
        if !alone.misses_helpers(recipe) {
            compilation = alone;
        } else if compilation.errors().all(|error| error.is_in(HELPERS)) {
            // An error of syntax there stops the compiler before it gets to the exercise.
            let is_own = |error: &&Diagnostic| {
                error.code.is_some() && !error.has_code(&["E0412", "E0425", "E0432", "E0433"])
            };
            compilation
                .diagnostics
                .extend(alone.errors().filter(is_own).cloned());
        }
    }
    if compilation.ending == Ending::Exited(0) {
        Ok(CompileOutcome::Built(Built {
            dir: compilation.dir,
        }))
    } else {
        Ok(CompileOutcome::Failed(compilation.failure(recipe)?))
    }
}

/// Each warning on the exercise's own file, or `None` if clippy is not installed.
pub(crate) fn lint(environment: &Environment, recipe: &Recipe) -> Result<Option<Vec<Diagnostic>>> {
    if !toolchain::tool(recipe.profile.compiler()).exists() {
        return Ok(None);
    }
    let mut warnings = run_compiler(environment, recipe, recipe.reaches_helpers())?.diagnostics;
    warnings.retain(|warning| warning.is_in(&recipe.exercise.file_name()));
    Ok(Some(warnings))
}

impl Compilation {
    fn may_be_the_helpers_fault(&self) -> bool {
        let met_a_limit = self.ending != Ending::Exited(0) && self.errors().next().is_none();
        met_a_limit || self.errors().any(|error| error.is_in(HELPERS))
    }

    /// Whether a path or a macro could not be resolved for want of `helpers.rs`.
    fn misses_helpers(&self, recipe: &Recipe) -> bool {
        self.errors().any(|error| {
            let is_unresolved = error.code.is_none() || error.has_code(&["E0432", "E0433"]);
            is_unresolved && recipe.work.reaches_helpers(&error.highlighted)
        })
    }

    fn failure(self, recipe: &Recipe) -> Result<CompileFailure> {
        let mut errors: Vec<Diagnostic> = self.errors().cloned().collect();
        if errors.is_empty() {
            // With no message from the compiler, only a limit can be the student's doing.
            if matches!(self.ending, Ending::Exited(_)) {
                bail!("the compiler failed:\n{}", self.other_output);
            }
            return Ok(CompileFailure::TooHard);
        }
        let changed = recipe.exercise.types.iter().find(|own| {
            let check = Some(main_rs::type_check(recipe.exercise, own));
            errors.iter().any(|error| error.generated_line == check)
        });
        if let Some(own) = changed {
            return Ok(CompileFailure::ChangedType(own.clone()));
        }
        let mut signatures = Vec::new();
        for function in &recipe.exercise.functions {
            let check = Some(main_rs::signature_check(
                recipe.exercise,
                &function.signature,
            ));
            if let Some(error) = errors.iter().find(|error| error.generated_line == check) {
                signatures.push((function.clone(), signature_error(error)));
            }
        }
        if !signatures.is_empty() {
            errors.retain(|error| error.generated_line.is_none());
        }
        Ok(CompileFailure::Errors { signatures, errors })
    }
}

fn signature_error(error: &Diagnostic) -> SignatureError {
    match error.code.as_deref() {
        Some("E0423" | "E0425" | "E0433") => SignatureError::Missing,
        Some("E0603") => SignatureError::Private,
        _ => SignatureError::Changed,
    }
}
