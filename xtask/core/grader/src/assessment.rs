//! The steps from a student's file to its verdict, with no cache.

use anyhow::Result;
use course::{Exercise, Work};
use protocol::Test;

use crate::build::{self, CompileFailure, CompileOutcome, Profile, Recipe, Salvage};
use crate::diagnosis::Diagnosis;
use crate::environment::Environment;
use crate::mistakes::{self, Fingerprint, Symptom};
use crate::recording::Recorder;
use crate::report::ExerciseReport;
use crate::run::{FunctionResults, Program, TestScheduler};
use crate::{explain, verdict_cache};

/// Past this many calls, light optimisation saves more time than it takes.
const MANY_CALLS: usize = 100_000;

/// A verdict, with what else was learnt on the way to it.
pub struct Assessment<'a> {
    /// The verdict.
    pub report: ExerciseReport,
    /// The name and the behaviour of each function that failed.
    pub behaviours: Vec<(String, Fingerprint, Symptom)>,
    /// The program, so that more calls need no second build.
    pub program: Option<Program<'a>>,
    /// If the file does not compile, the part of it that does and was graded.
    pub salvaged: Option<Work>,
    /// False if another run could end differently, as when a test came near its time limit.
    pub(crate) is_cacheable: bool,
}

pub(crate) fn assess<'a>(
    environment: &'a Environment,
    exercise: &'a Exercise,
    work: &'a Work,
    tests: &[Test],
) -> Result<Assessment<'a>> {
    let calls: usize = tests.iter().map(|test| test.length).sum();
    let profile = if calls > MANY_CALLS {
        Profile::Opt1
    } else {
        Profile::Debug
    };
    let recipe = Recipe::new(exercise, work, profile);
    let mut assessment = match build::compile(environment, &recipe)? {
        CompileOutcome::Built(built) => {
            of_program(environment, Program::new(environment, recipe, built), tests)?
        }
        CompileOutcome::Failed(failure) => of_failure(environment, recipe, failure, tests)?,
    };
    assessment.is_cacheable &= verdict_cache::seems_deterministic(work);
    Ok(assessment)
}

/// Runs `tests`. A function that has none among them is left out.
fn of_program<'a>(
    environment: &Environment,
    program: Program<'a>,
    tests: &[Test],
) -> Result<Assessment<'a>> {
    let (course, Recipe { exercise, work, .. }) = (&environment.course, program.recipe());
    let mut scheduler = TestScheduler::new(program);
    let results = scheduler.run_all(tests)?;
    let known = if results.iter().any(FunctionResults::has_failed) {
        mistakes::known(course, exercise)?
    } else {
        Vec::new()
    };
    let diagnoses = diagnose(environment, scheduler.program.recipe(), &results)?;
    let reports = explain::test_reports(exercise, work, &diagnoses, &known, course.limits);
    let behaviours = diagnoses.iter().filter_map(|diagnosis| {
        let symptom = Symptom::of(diagnosis)?;
        let name = diagnosis.results.function.name().to_string();
        Some((name, Fingerprint::of(diagnosis.results), symptom))
    });
    Ok(Assessment {
        report: ExerciseReport::of_tests(exercise, work, reports),
        behaviours: behaviours.collect(),
        is_cacheable: results
            .iter()
            .all(|results| verdict_cache::is_far_from_limits(environment, results)),
        program: Some(scheduler.program),
        salvaged: None,
    })
}

/// Explains why the file does not compile, and grades the functions that are not to blame.
fn of_failure<'a>(
    environment: &Environment,
    recipe: Recipe,
    failure: CompileFailure,
    tests: &[Test],
) -> Result<Assessment<'a>> {
    let Recipe { exercise, work, .. } = recipe;
    let mut error = explain::compile_error(&failure, &environment.course, exercise, work);
    // An error with no place may be the machine's: a limit, or a missing linker.
    let mut is_cacheable = error.location.is_some();
    let salvage = build::salvage(environment, &recipe, failure)?;
    if salvage.is_none() && error.location.is_some() && exercise.functions.len() > 1 {
        explain::note_nothing_was_tested(&mut error);
    }
    let mut report = ExerciseReport::of_error(exercise, work, error);
    let mut salvaged = None;
    if let Some(Salvage {
        broken,
        rest: Some((rest, built)),
    }) = salvage
    {
        let is_sound = |test: &&Test| {
            let mut functions = exercise.functions.iter();
            functions.any(|function| {
                function.tested().name == test.function && !broken.contains(function.name())
            })
        };
        let tests: Vec<Test> = tests.iter().filter(is_sound).cloned().collect();
        let program = Program::new(
            environment,
            Recipe {
                work: &rest,
                ..recipe
            },
            built,
        );
        let of_rest = of_program(environment, program, &tests)?;
        is_cacheable &= of_rest.is_cacheable;
        report.tests = of_rest.report.tests;
        for test in &mut report.tests {
            // `trace` needs the whole file.
            test.replay = None;
        }
        salvaged = Some(rest.clone());
    }
    Ok(Assessment {
        report,
        behaviours: Vec::new(),
        program: None,
        salvaged,
        is_cacheable,
    })
}

/// Why each function fails. Only a failure that will be shown is worth a recording.
fn diagnose<'a>(
    environment: &Environment,
    recipe: Recipe,
    all: &'a [FunctionResults],
) -> Result<Vec<Diagnosis<'a>>> {
    let mut diagnoses: Vec<Diagnosis> = all.iter().map(Diagnosis::new).collect();
    let is_wanted = |diagnosis: &Diagnosis| {
        let is_blocked = all
            .iter()
            .any(|other| other.is_base_of(diagnosis.results.function) && other.has_failed());
        diagnosis.is_worth_recording() && !is_blocked
    };
    if diagnoses.iter().any(is_wanted) {
        Recorder::with(environment, recipe, |recorder| {
            let mut wanted = diagnoses
                .iter_mut()
                .filter(|diagnosis| is_wanted(diagnosis));
            wanted.try_for_each(|diagnosis| diagnosis.find_wrong_step(recorder))
        })?;
    }
    Ok(diagnoses)
}
