//! Compiles one exercise, alone.

use anyhow::{Context, Result, bail};
use course::{Function, HELPERS, Source};
use files::Scratch;
use protocol::WORK_DIR;
use supervisor::{Cancel, Ending};

use super::diagnostics::{self, Diagnostic};
use super::main_rs;
use super::recipe::{Profile, Recipe};
use super::warning::Warning;
use crate::crates::Crate;
use crate::environment::Environment;
use crate::libraries::{HARNESS, QUEENS};
use crate::toolchain;

/// Processor time for the compiler. An exercise needs a tenth of a second.
const COMPILE_SECONDS: u64 = 10;

pub(crate) enum CompileOutcome<'a> {
    Built(Built),
    Failed(CompileFailure<'a>),
}

pub(crate) struct Built {
    /// The folder that holds the program.
    pub(crate) dir: Scratch,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// Why the student's files make no program.
pub(crate) enum CompileFailure<'a> {
    Missing,
    Unreadable(String),
    /// The compiler ran out of time or memory.
    TooHard,
    /// The exercise uses `helpers.rs`, which has these errors.
    InHelpers(Vec<Diagnostic>),
    InExercise {
        signatures: Vec<(&'a Function, SignatureError)>,
        errors: Vec<Diagnostic>,
    },
}

impl CompileFailure<'_> {
    pub(crate) fn errors(&self) -> &[Diagnostic] {
        match self {
            CompileFailure::InHelpers(errors) | CompileFailure::InExercise { errors, .. } => errors,
            CompileFailure::Missing | CompileFailure::Unreadable(_) | CompileFailure::TooHard => {
                &[]
            }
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

/// One run of the compiler.
struct Compilation {
    dir: Scratch,
    ending: Ending,
    diagnostics: Vec<Diagnostic>,
    /// What the compiler printed besides them.
    other_output: String,
}

/// Compiles a student's file. An `Err` is the kit's or the machine's fault.
pub(crate) fn compile<'a>(
    environment: &Environment,
    recipe: &Recipe<'a>,
    cancel: &Cancel,
) -> Result<CompileOutcome<'a>> {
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
    let mut compilation = run_compiler(environment, recipe, with_helpers, cancel)?;
    if with_helpers && compilation.may_be_the_helpers_fault() {
        // `helpers` may be only the name of a variable. Then that file is not to blame.
        let alone = run_compiler(environment, recipe, false, cancel)?;
        if !alone.misses_helpers(recipe) {
            compilation = alone;
        }
    }
    if compilation.ending == Ending::Exited(0) {
        Ok(CompileOutcome::Built(Built {
            dir: compilation.dir,
            warnings: compilation.diagnostics,
        }))
    } else {
        Ok(CompileOutcome::Failed(compilation.failure(recipe)?))
    }
}

/// Each warning on the exercise's own file, or `None` if clippy is not installed.
pub(crate) fn lint(
    environment: &Environment,
    recipe: &Recipe,
    cancel: &Cancel,
) -> Result<Option<Vec<Diagnostic>>> {
    if !toolchain::tool(recipe.profile.compiler()).exists() {
        return Ok(None);
    }
    let mut warnings =
        run_compiler(environment, recipe, recipe.reaches_helpers(), cancel)?.diagnostics;
    warnings.retain(|warning| warning.is_in(&recipe.exercise.file_name()));
    Ok(Some(warnings))
}

fn run_compiler(
    environment: &Environment,
    recipe: &Recipe,
    with_helpers: bool,
    cancel: &Cancel,
) -> Result<Compilation> {
    let libraries = environment.libraries()?;
    let mut crates = Vec::new();
    for package in &recipe.exercise.crates {
        crates.push(Crate::get(
            &environment.course.workspace(),
            &environment.cache,
            package,
        )?);
    }
    let dir = write_sources(environment, recipe, with_helpers)?;

    let mut readable = vec![libraries.dir.as_path()];
    readable.extend(crates.iter().flat_map(Crate::dirs));
    let compiler = recipe.profile.compiler();
    let mut rustc = environment.compiler(compiler, dir.path(), &readable);
    toolchain::build_program(&mut rustc).args(recipe.profile.flags());
    rustc.args(["--error-format=json", "--diagnostic-width=78"]);
    if recipe.profile != Profile::Lint {
        // Unlike any other level, this one gets past `--cap-lints=allow`.
        rustc.args(Warning::ALL.map(|(_, lint)| format!("--force-warn={lint}")));
    }
    libraries.link(&mut rustc, "queens", &QUEENS);
    libraries.link(&mut rustc, "harness", &HARNESS);
    for outside in &crates {
        outside.link(&mut rustc);
    }
    let process = environment
        .supervise(rustc, toolchain::compiler_limits(COMPILE_SECONDS), cancel)
        .with_context(|| format!("{compiler} cannot be run. Is Rust fully installed?"))?;

    let printed = process.output.head();
    let (diagnostics, other_output) = diagnostics::parse(&printed, recipe.work);
    // A message that is too long to keep cannot be read, and is the student's doing.
    let is_cut = process.output.length > printed.len() as u64;
    let ending = match process.ending {
        Ending::Exited(1) if is_cut => Ending::Flooded,
        other => other,
    };
    Ok(Compilation {
        dir,
        ending,
        diagnostics,
        other_output,
    })
}

fn write_sources(
    environment: &Environment,
    recipe: &Recipe,
    with_helpers: bool,
) -> Result<Scratch> {
    let course = &environment.course;
    let dir = environment.cache.scratch()?;
    dir.write("main.rs", main_rs::generate(course, recipe, with_helpers))?;
    let write = |name: &str, text: &str| dir.write(&format!("{WORK_DIR}/{name}"), text);
    write(&recipe.exercise.file_name(), recipe.work.exercise.text())?;
    if with_helpers {
        write(HELPERS, recipe.work.helpers.text())?;
    }
    for (companion, text) in recipe.companions {
        write(&companion.file_name(), text)?;
    }
    if recipe.exercise.has_drivers() {
        dir.write(
            "graded/drivers.rs",
            files::read_text(&course.drivers_file(recipe.exercise))?,
        )?;
    }
    Ok(dir)
}

impl Compilation {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.is_error)
    }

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

    fn failure<'a>(self, recipe: &Recipe<'a>) -> Result<CompileFailure<'a>> {
        let mut errors: Vec<Diagnostic> = self.errors().cloned().collect();
        if errors.is_empty() {
            // With no message from the compiler, only a limit can be the student's doing.
            if matches!(self.ending, Ending::Exited(_)) {
                bail!("the compiler failed:\n{}", self.other_output);
            }
            return Ok(CompileFailure::TooHard);
        }
        if errors.iter().any(|error| error.is_in(HELPERS)) {
            errors.retain(|error| error.is_in(HELPERS));
            return Ok(CompileFailure::InHelpers(errors));
        }
        let mut signatures = Vec::new();
        for function in &recipe.exercise.functions {
            let check = Some(main_rs::signature_check(
                recipe.exercise,
                &function.signature,
            ));
            if let Some(error) = errors.iter().find(|error| error.generated_line == check) {
                signatures.push((function, signature_error(error)));
            }
        }
        if !signatures.is_empty() {
            errors.retain(|error| error.generated_line.is_none());
        }
        Ok(CompileFailure::InExercise { signatures, errors })
    }
}

fn signature_error(error: &Diagnostic) -> SignatureError {
    match error.code.as_deref() {
        Some("E0423" | "E0425" | "E0433") => SignatureError::Missing,
        Some("E0603") => SignatureError::Private,
        _ => SignatureError::Changed,
    }
}
