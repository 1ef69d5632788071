//! One run of the compiler, and whether the machine let it do its work.

use anyhow::{Context, Result, ensure};
use course::{Exercise, HELPERS, Source, Work, syntax};
use files::Scratch;
use protocol::WORK_DIR;
use supervisor::Ending;

use super::diagnostics::{self, Diagnostic};
use super::main_rs;
use super::recipe::{Profile, Recipe};
use crate::crates::Crate;
use crate::environment::Environment;
use crate::libraries::{HARNESS, QUEENS};
use crate::toolchain;

/// Processor time for the compiler. An exercise needs a tenth of a second.
const COMPILE_SECONDS: u64 = 10;

/// One run of the compiler.
pub(super) struct Compilation {
    pub(super) dir: Scratch,
    pub(super) ending: Ending,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// What the compiler printed besides them.
    pub(super) other_output: String,
}

/// Tries again after a failure that may be the machine's. If that fails too, an empty
/// exercise shows whose fault it is.
pub(super) fn run_on_a_sound_machine(
    environment: &Environment,
    recipe: &Recipe,
    with_helpers: bool,
) -> Result<Compilation> {
    let first = run_compiler(environment, recipe, with_helpers)?;
    if !first.may_be_the_machines_fault() {
        return Ok(first);
    }
    // The compiler opens only the crates that are named.
    let crates = recipe.exercise.crates.iter();
    let imports = crates.map(|name| format!("use {} as _;\n", name.replace('-', "_")));
    let empty = Work::new(Source::Text(imports.collect()), Source::Missing);
    let no_functions = Exercise {
        functions: Vec::new(),
        uses: Vec::new(),
        types: Vec::new(),
        ..recipe.exercise.clone()
    };
    let control = || {
        run_compiler(
            environment,
            &Recipe::new(&no_functions, &empty, Profile::Debug),
            false,
        )
    };
    if control()?.ending != Ending::Exited(0) {
        for outside in Crate::all(environment, recipe.exercise)? {
            outside.discard();
        }
        let control = control()?;
        ensure!(
            control.ending == Ending::Exited(0),
            "this machine cannot build even an empty exercise, so yours has no \
             verdict. Check that it has disk space, memory and a linker, and try \
             again\n{}",
            control.first_words()
        );
    }
    let second = run_compiler(environment, recipe, with_helpers)?;
    ensure!(
        !second.may_be_the_machines_fault() || second.may_be_the_codes_fault(recipe.work),
        "the compiler stopped at no line of your code, so there is no verdict. Check \
         that this machine has memory and disk space, and try again\n{}",
        second.first_words()
    );
    Ok(second)
}

pub(super) fn run_compiler(
    environment: &Environment,
    recipe: &Recipe,
    with_helpers: bool,
) -> Result<Compilation> {
    let libraries = environment.libraries()?;
    let crates = Crate::all(environment, recipe.exercise)?;
    let dir = write_sources(environment, recipe, with_helpers)?;

    let mut readable = vec![libraries.dir.as_path()];
    readable.extend(crates.iter().flat_map(Crate::dirs));
    let compiler = recipe.profile.compiler();
    let mut rustc = environment.compiler(compiler, dir.path(), &readable);
    toolchain::build_program(&mut rustc).args(recipe.profile.flags());
    rustc.args(["--error-format=json", "--diagnostic-width=78"]);
    libraries.link(&mut rustc, "queens", &QUEENS);
    libraries.link(&mut rustc, "harness", &HARNESS);
    for outside in &crates {
        outside.link(&mut rustc);
    }
    let process = environment
        .supervise(rustc, toolchain::compiler_limits(COMPILE_SECONDS), || 0)
        .with_context(|| toolchain::cannot_be_run(&toolchain::tool(compiler)))?;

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
    dir.write("main.rs", main_rs::generate(recipe, with_helpers))?;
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
    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.is_error)
    }

    fn cannot_load_a_crate(&self) -> bool {
        self.errors()
            .any(|error| error.has_code(&["E0460", "E0463", "E0786"]))
    }

    /// The compiler was killed, a crate could not be loaded, or no error is in any file, as
    /// with the linker's.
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

    /// Whether a failure that is at no line, and that an empty exercise does not share,
    /// can be put down to the code. Only these words let it break the assembler or the linker.
    fn may_be_the_codes_fault(&self, work: &Work) -> bool {
        let mut tokens = work.texts().flat_map(syntax::tokens);
        match self.ending {
            Ending::Killed => false,
            Ending::Exited(_) => {
                self.errors().any(|error| error.code.is_some()) && !self.cannot_load_a_crate()
                    || tokens.any(|token| ["extern", "global_asm", "unsafe"].contains(&token.text))
            }
            _ => true,
        }
    }

    fn first_words(&self) -> &str {
        self.errors()
            .next()
            .map_or(&self.other_output, |error| &error.rendered)
    }
}
