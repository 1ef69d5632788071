//! Which verdicts are kept between runs, and under what key.

use std::fs;

use anyhow::Result;
use course::{Exercise, Source, Work};

use crate::environment::Environment;
use crate::report::ExerciseReport;
use crate::run::{FunctionResults, TestRun};
use crate::toolchain::cache_key;

const KIND: &str = "verdicts";

/// Code with one of these words may reach a clock, chance, a file or an address. This is
/// a heuristic that errs towards grading again: `fs` also matches `offset`.
const SIGNS_OF_THE_OUTSIDE_WORLD: &[&str] = &[
    "Hash", "Random", "rand", "time", "thread", "env", "fs", "net", "process", "include", "path",
    "unsafe", "ptr", "addr", "*const", "*mut", ":p", "mod ", "sync", "io::", "os::",
];

/// The cache key: a hash of everything that a verdict depends on. Hints, titles and
/// points are not among that. The folder is, because messages name it.
pub(crate) fn key(
    environment: &Environment,
    exercise: &Exercise,
    work: &Work,
    stub: &Source,
) -> Result<u64> {
    let course = &environment.course;
    let mut paths = vec![
        course.tests_file(exercise),
        course.drivers_file(exercise),
        course.mistakes_file(exercise),
    ];
    if !exercise.crates.is_empty() {
        paths.push(course.root.join("Cargo.lock"));
    }
    let course_files: Vec<_> = paths.iter().map(|path| fs::read(path).ok()).collect();
    // Messages say which exercise a function belongs to.
    let all = course.exercises.iter();
    let functions: Vec<_> = all.map(|other| (&other.id, &other.functions)).collect();
    Ok(cache_key((
        (&work.folder, &work.exercise, work.used_helpers(), stub),
        (
            &exercise.id,
            &exercise.functions,
            &exercise.crates,
            &exercise.uses,
            &exercise.types,
        ),
        (course.limits.seconds.to_bits(), course.limits.megabytes),
        (functions, course_files),
        (environment.libraries_key()?, environment.launcher()),
    )))
}

pub(crate) fn read(environment: &Environment, key: u64) -> Option<ExerciseReport> {
    serde_json::from_slice(&environment.cache.read(KIND, key)?).ok()
}

pub(crate) fn write(environment: &Environment, key: u64, report: &ExerciseReport) -> Result<()> {
    environment
        .cache
        .write(KIND, key, &serde_json::to_vec(report)?);
    Ok(())
}

/// False if a test met a limit, or came near its time limit.
pub(crate) fn is_far_from_limits(environment: &Environment, results: &FunctionResults) -> bool {
    let near_limit = environment.time_limit() / 2;
    let was_quick = |run: &TestRun| run.cpu < near_limit;
    results
        .outcomes
        .iter()
        .all(|(_, outcome)| !outcome.met_a_limit() && outcome.run().is_some_and(was_quick))
}

/// Whether the code looks as if it gives the same answers every time.
pub(crate) fn seems_deterministic(work: &Work) -> bool {
    // A line that starts a comment can hide code only by also closing a string or a comment.
    let is_comment = |line: &str| line.trim_start().starts_with("//") && !line.contains(['"', '*']);
    work.texts()
        .flat_map(str::lines)
        .filter(|line| !is_comment(line))
        .all(|line| {
            !SIGNS_OF_THE_OUTSIDE_WORLD
                .iter()
                .any(|word| line.contains(word))
        })
}
