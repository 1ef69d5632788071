//! Compiles one exercise, alone.

use anyhow::{Context, Result, bail, ensure};
use course::{Exercise, Function, HELPERS, Source, Work};
use files::Scratch;
use protocol::WORK_DIR;
use supervisor::{Cancel, Ending};

use super::diagnostics::{self, Diagnostic};
use super::main_rs;
use super::recipe::{Profile, Recipe};
use super::warning::Warning;
use crate::crates::Crate;
use crate::environment::Environment;
use crate::libraries::{HARNESS, Libraries, QUEENS};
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
    /// In the exercise's file, or in `helpers.rs` if it uses that.
    Errors {
        signatures: Vec<(&'a Function, SignatureError)>,
        errors: Vec<Diagnostic>,
    },
}

impl CompileFailure<'_> {
    pub(crate) fn errors(&self) -> &[Diagnostic] {
        match self {
            CompileFailure::Errors { errors, .. } => errors,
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
    let mut compilation = run_on_a_sound_machine(environment, recipe, with_helpers, cancel)?;
    if with_helpers && compilation.may_be_the_helpers_fault() {
        // `helpers` may be only the name of a variable. Then that file is not to blame.
        let alone = run_on_a_sound_machine(environment, recipe, false, cancel)?;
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

/// Tries again after a failure that may be the machine's. If that fails too, an empty
/// exercise shows whose fault it is.
fn run_on_a_sound_machine(
    environment: &Environment,
    recipe: &Recipe,
    with_helpers: bool,
    cancel: &Cancel,
) -> Result<Compilation> {
    let first = run_compiler(environment, recipe, with_helpers, cancel)?;
    if !first.may_be_the_machines_fault() {
        return Ok(first);
    }
    let empty = Work::new(Source::Text(String::new()), Source::Missing);
    let no_functions = Exercise {
        functions: Vec::new(),
        uses: Vec::new(),
        ..recipe.exercise.clone()
    };
    let control = || {
        run_compiler(
            environment,
            &Recipe::new(&no_functions, &empty, Profile::Debug),
            false,
            cancel,
        )
    };
    if control()?.ending != Ending::Exited(0) {
        if first.cannot_load_a_crate() {
            Libraries::discard(&environment.cache, environment.libraries_key()?);
        }
        let control = control()?;
        ensure!(
            control.ending == Ending::Exited(0),
            "this machine cannot build even an empty exercise, so yours has no verdict. Check that it has disk space, memory and a linker, and try again\n{}",
            control
                .errors()
                .next()
                .map_or(&control.other_output, |error| &error.rendered)
        );
    }
    let second = run_compiler(environment, recipe, with_helpers, cancel)?;
    ensure!(
        second.ending != Ending::Killed,
        "something else on this machine ended the compiler. Free some memory, and try again"
    );
    Ok(second)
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
    let write = |name: &str, text: &str| {
        dir.write(
            &format!("{WORK_DIR}/{name}"),
            format!("{text}{}", main_rs::print_macros(recipe, text)),
        )
    };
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

    fn cannot_load_a_crate(&self) -> bool {
        self.errors()
            .any(|error| error.has_code(&["E0460", "E0463", "E0786"]))
    }

    /// The compiler was killed, a crate could not be loaded, or no error is in any file, as with the linker's.
    fn may_be_the_machines_fault(&self) -> bool {
        let has_no_place = self
            .errors()
            .all(|error| error.primary_span().is_none() && error.generated_line.is_none());
        match self.ending {
            Ending::Exited(0) => false,
            Ending::Exited(_) | Ending::Crashed | Ending::Killed => {
                self.cannot_load_a_crate() || has_no_place
            }
            _ => false,
        }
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
