//! The grader's API: it puts the steps together.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use course::{Course, Exercise, Source, Work, WorkDir, syntax};
use protocol::Test;
use supervisor::{Cancel, Launcher};
use term::Label;

use crate::assessment::{self, Assessment};
use crate::build::{self, CompileOutcome, Diagnostic, Profile, Recipe};
use crate::environment::Environment;
use crate::recording::Recorder;
use crate::report::{CompileError, ExerciseReport, Report, Status};
use crate::run::Program;
use crate::sandbox::Sandbox;
use crate::{answer_key, explain, parallel, verdict_cache};

/// Grades the exercises of one course. Threads may share it.
///
/// What the student did wrong is always a value. An `Err` is a fault of the kit or the machine.
pub struct Grader {
    environment: Environment,
}

/// What came of compiling a student's file.
pub enum Build<'a> {
    /// It compiled.
    Built(Program<'a>),
    /// It did not.
    Failed(CompileError),
}

impl Grader {
    /// A grader for the student's own code, which it trusts as `cargo run` would.
    pub fn new(course: Course) -> Result<Grader> {
        Ok(Grader {
            environment: Environment::new(course)?,
        })
    }

    /// The same grader, compiling and running code only inside `sandbox`.
    pub fn sandboxed(mut self, sandbox: Sandbox) -> Grader {
        self.environment.sandbox = Some(sandbox);
        self
    }

    /// The same grader, taking nothing from earlier runs.
    pub fn without_cache(mut self) -> Result<Grader> {
        self.environment.cache = Arc::new(self.environment.cache.temporary()?);
        Ok(self)
    }

    /// A copy of this grader whose builds and runs end with an error once `cancel` is set.
    pub fn cancelled_by(&self, cancel: &Cancel) -> Grader {
        let mut environment = self.environment.clone();
        environment.cancel = cancel.clone();
        Grader { environment }
    }

    /// The same grader in a sandbox. Where there is none, it says so and goes on without.
    pub fn sandboxed_if_possible(self) -> Grader {
        match Sandbox::find(self.course()) {
            Ok(sandbox) => self.sandboxed(sandbox),
            Err(reason) => {
                let warning =
                    format!("this code runs with no sandbox, and with all your rights: {reason:#}");
                term::tell(Label::Warning, &warning);
                self
            }
        }
    }

    /// A grader for the work in `dir`. Another person's code gets a sandbox where there is one.
    pub fn for_work_in(course: Course, dir: &WorkDir) -> Result<Grader> {
        let grader = Grader::new(course)?;
        Ok(if let WorkDir::Foreign(_) = dir {
            grader.sandboxed_if_possible()
        } else {
            grader
        })
    }

    /// Whether code runs in the kit's own sandbox. Nothing is known of another launcher.
    pub fn is_sandboxed(&self) -> bool {
        self.environment.launcher() == Launcher::Own
    }

    /// The course.
    pub fn course(&self) -> &Course {
        &self.environment.course
    }

    /// Every test of an exercise, as calls and expected answers, in the file's order.
    pub fn answer_key(&self, exercise: &Exercise) -> Result<Vec<Test>> {
        answer_key::load(&self.environment, exercise)
    }

    /// The same for the instructor's private tests, of which there may be none.
    pub fn private_answer_key(&self, exercise: &Exercise) -> Result<Vec<Test>> {
        answer_key::load_private(&self.environment, exercise)
    }

    /// A hash of everything that the verdict on `work` depends on.
    pub fn cache_key(&self, exercise: &Exercise, work: &Work, stub: &Source) -> Result<u64> {
        verdict_cache::key(&self.environment, exercise, work, stub)
    }

    /// The verdict on `work`, from the cache if it is there.
    pub fn grade(&self, exercise: &Exercise, work: &Work) -> Result<ExerciseReport> {
        let stub = self.course().stubs_dir().source(&exercise.file_name());
        let key = self.cache_key(exercise, work, &stub)?;
        if let Some(report) = verdict_cache::read(&self.environment, key) {
            return Ok(report);
        }
        let tests = self.answer_key(exercise)?;
        let is_untouched = matches!(stub, Source::Text(_)) && stub == work.exercise;
        // An untouched stub needs no compiler: `verify` has shown that it is all `todo`.
        let (report, is_cacheable) =
            if is_untouched && !exercise.functions.iter().any(|function| function.is_given) {
                (
                    ExerciseReport::of_tests(exercise, work, explain::untouched(exercise, &tests)),
                    true,
                )
            } else {
                let assessment = self.assess(exercise, work, &tests)?;
                (assessment.report, assessment.is_cacheable)
            };
        if is_cacheable {
            verdict_cache::write(&self.environment, key, &report)?;
        }
        Ok(report)
    }

    /// Compiles `work` and runs `tests` on it, without the cache.
    pub fn assess<'a>(
        &'a self,
        exercise: &'a Exercise,
        work: &'a Work,
        tests: &[Test],
    ) -> Result<Assessment<'a>> {
        assessment::assess(&self.environment, exercise, work, tests)
    }

    /// Compiles a student's file, and runs nothing.
    pub fn build<'a>(&'a self, recipe: Recipe<'a>) -> Result<Build<'a>> {
        Ok(match build::compile(&self.environment, &recipe)? {
            CompileOutcome::Built(built) => {
                Build::Built(Program::new(&self.environment, recipe, built))
            }
            CompileOutcome::Failed(failure) => Build::Failed(explain::compile_error(
                &failure,
                self.course(),
                recipe.exercise,
                recipe.work,
            )),
        })
    }

    /// Gives `run` an instrumented copy of a student's file. `None` if there can be none.
    pub fn with_recorder<T>(
        &self,
        exercise: &Exercise,
        work: &Work,
        run: impl FnOnce(&Recorder) -> Result<T>,
    ) -> Result<Option<T>> {
        let recipe = Recipe::new(exercise, work, Profile::Debug);
        Recorder::with(&self.environment, recipe, run)
    }

    /// Each warning on the exercise's own file, as the compiler prints it. They change
    /// no verdict. `None` if clippy is not installed.
    pub fn lint(&self, exercise: &Exercise, work: &Work) -> Result<Option<Vec<String>>> {
        let recipe = Recipe::new(exercise, work, Profile::Lint);
        let warnings = build::lint(&self.environment, &recipe)?;
        Ok(warnings.map(|all| all.iter().map(Diagnostic::in_brief).collect()))
    }

    /// The names of the student's own `#[test]` functions that fail. They change no verdict,
    /// so tests that are slow or do not compile are passed over.
    pub fn failing_unit_tests(&self, exercise: &Exercise, work: &Work) -> Result<Vec<String>> {
        const KIND: &str = "unit-tests";
        const TIME: Duration = Duration::from_millis(250);
        let tokens = syntax::tokens(work.exercise.text());
        if !syntax::has_sequence(&tokens, &["#", "[", "test"]) {
            return Ok(Vec::new());
        }
        let cache = &self.environment.cache;
        let key = self.cache_key(exercise, work, &Source::Missing)?;
        if let Some(names) = cache.read(KIND, key) {
            return Ok(serde_json::from_slice(&names)?);
        }
        let recipe = Recipe::new(exercise, work, Profile::UnitTests);
        let Build::Built(program) = self.build(recipe)? else {
            return Ok(Vec::new());
        };
        let run = program.run_unit_tests(None, TIME)?;
        let names: Vec<String> = run.failed().into_iter().map(String::from).collect();
        if run.is_complete() && verdict_cache::seems_deterministic(work) {
            cache.write(KIND, key, &serde_json::to_vec(&names)?);
        }
        Ok(names)
    }

    /// The verdict on each of these exercises as they are in `dir`, using every core.
    pub fn grade_folder(&self, dir: &WorkDir, exercises: &[&Exercise]) -> Result<Report> {
        let exercises = parallel::try_map(exercises, |exercise| {
            self.grade(exercise, &self.course().work(dir, exercise))
        })?;
        Ok(Report { exercises })
    }

    /// The exercise that `name` means. With no name, the first that has not passed,
    /// taking the assigned ones first.
    pub fn named_or_current(&self, name: Option<&str>) -> Result<&Exercise> {
        let course = self.course();
        if let Some(name) = name {
            return course.exercise(name);
        }
        for exercise in course.assigned()?.into_iter().chain(&course.exercises) {
            let report = self.grade(exercise, &course.own_work(exercise))?;
            if report.status != Status::Passed {
                return Ok(exercise);
            }
        }
        bail!("every exercise passes, so name the one that you mean, such as 3")
    }
}
