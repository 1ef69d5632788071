//! The verdict on one exercise.

use std::fs;

use anyhow::Result;
use course::{Exercise, Source, Work};
use protocol::Test;
use supervisor::Cancel;

use crate::build::{BuildError, Goal, Program, Recipe};
use crate::cache::digest;
use crate::mistakes::{self, Fingerprint};
use crate::report::{ExerciseReport, Status, TestReport, TestStatus};
use crate::run::contender::Contender;
use crate::run::series::{Run, Series, base_of};
use crate::{Grader, explain};

/// Code that has none of these words can reach no clock, chance, file or address, and
/// so gives the same answers every time. Other code is graded afresh, to be safe.
const OUTSIDE_WORLD: &[&str] = &[
    "Hash", "Random", "rand", "time", "thread", "env", "fs", "net", "process", "include", "path",
    "unsafe", "ptr", "addr", "*const", "*mut", ":p", "mod ", "sync", "io::", "os::",
];

/// Past this many calls, light optimisation saves more time than it takes.
const MANY_CALLS: usize = 100_000;

/// A verdict, with what `verify` needs to know besides.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// The verdict.
    pub report: ExerciseReport,
    /// The name and the behaviour of each function that failed.
    pub fingerprints: Vec<(String, Fingerprint)>,
    /// Whether time had no say in it.
    is_timeless: bool,
}

impl Grader {
    /// The verdict on `work`. An error is the kit's or the machine's, never the student's.
    pub fn grade(
        &self,
        exercise: &Exercise,
        work: &Work,
        cancel: &Cancel,
    ) -> Result<ExerciseReport> {
        let stub = Source::read(&self.course.stubs_dir().join(exercise.file_name()));
        let digest = self.verdict_digest(exercise, work, &stub)?;
        let saved = self.cache.read("verdicts", digest);
        if let Some(report) = saved.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(report);
        }
        let (report, is_lasting) = if matches!(stub, Source::Text(_)) && stub == work.exercise {
            (self.untouched(exercise, work)?, true)
        } else {
            let assessment = self.assess(exercise, work, cancel)?;
            (
                assessment.report,
                assessment.is_timeless && is_self_contained(work),
            )
        };
        if is_lasting {
            self.cache
                .write("verdicts", digest, &serde_json::to_vec(&report)?)?;
        }
        Ok(report)
    }

    /// As [`Grader::grade`], but always by compiling and running.
    pub fn assess(&self, exercise: &Exercise, work: &Work, cancel: &Cancel) -> Result<Assessment> {
        self.assess_on(&self.key(exercise)?, exercise, work, cancel)
    }

    /// As [`Grader::assess`], on other tests than the exercise's own.
    pub fn assess_on(
        &self,
        key: &[Test],
        exercise: &Exercise,
        work: &Work,
        cancel: &Cancel,
    ) -> Result<Assessment> {
        Ok(self.assess_and_keep(key, exercise, work, cancel)?.0)
    }

    /// As [`Grader::assess_on`], with the program, so that more calls need no second build.
    pub fn assess_and_keep<'a>(
        &'a self,
        key: &[Test],
        exercise: &'a Exercise,
        work: &'a Work,
        cancel: &'a Cancel,
    ) -> Result<(Assessment, Option<Program<'a>>)> {
        let calls: usize = key.iter().map(|test| test.length).sum();
        let goal = if calls > MANY_CALLS {
            Goal::Brisk
        } else {
            Goal::Quick
        };
        let mut contender = match self.build(Recipe::new(exercise, work, goal), cancel)? {
            Ok(program) => Contender::new(program, cancel),
            Err(error) => return Ok((unbuilt(exercise, work, error), None)),
        };
        let all = contender.run_all(exercise, key)?;

        let failing: Vec<&Series> = all.iter().filter(|s| s.simplest().is_some()).collect();
        let known = match failing.is_empty() {
            true => Vec::new(),
            false => mistakes::known(&self.course, exercise)?,
        };
        let mut tests = Vec::new();
        for series in &all {
            let failing_base = base_of(&all, series.function).filter(|s| s.simplest().is_some());
            let context = explain::Context {
                series,
                mistake: mistakes::recognise(&known, series),
                waits_on: failing_base.map(|base| base.function.name()),
                limits: self.course.limits,
            };
            tests.extend(explain::reports(&context));
        }
        let fingerprint = |s: &&Series| (s.function.name().to_string(), Fingerprint::of(s));
        let assessment = Assessment {
            report: summed_up(exercise, work, tests),
            fingerprints: failing.iter().map(fingerprint).collect(),
            is_timeless: all.iter().all(|series| self.is_timeless(series)),
        };
        Ok((assessment, Some(contender.program)))
    }

    /// Names everything that a verdict depends on.
    pub fn verdict_digest(&self, exercise: &Exercise, work: &Work, stub: &Source) -> Result<u64> {
        let course = &self.course;
        let mut files = vec![
            course.tests_file(exercise),
            course.drivers_file(exercise),
            course.mistakes_file(exercise),
        ];
        if !exercise.crates.is_empty() {
            files.push(course.root.join("Cargo.lock"));
        }
        let files: Vec<_> = files.iter().map(|path| fs::read(path).ok()).collect();
        let threats = course.exercises.iter().filter(|other| other.is_threat());
        let threats: Vec<&str> = threats.map(|other| &*other.id).collect();
        let helpers = work.may_use_helpers().then_some(&work.helpers);
        Ok(digest((
            (&work.folder, &work.exercise, helpers, stub),
            (format!("{exercise:?} {:?}", course.limits), threats, files),
            (self.libraries_digest()?, self.sandbox.is_some()),
        )))
    }

    /// An untouched stub needs no compiler: `verify` has shown that it is all `todo`.
    fn untouched(&self, exercise: &Exercise, work: &Work) -> Result<ExerciseReport> {
        let key = self.key(exercise)?;
        let mut tests = Vec::new();
        for function in &exercise.functions {
            let own = key
                .iter()
                .filter(|test| test.function == function.tested().name);
            tests.extend(own.map(|test| explain::todo(function, test, None)));
        }
        Ok(summed_up(exercise, work, tests))
    }

    /// Whether no test met a limit or came near one.
    fn is_timeless(&self, series: &Series) -> bool {
        let near_limit = self.course.limits.seconds / 2.0;
        series.runs.iter().all(|(_, run)| match run {
            Run::Skipped(_) => false,
            _ if run.mishap().is_some_and(|mishap| mishap.is_runaway()) => false,
            _ => run
                .trial()
                .is_some_and(|trial| trial.cpu.as_secs_f64() < near_limit),
        })
    }
}

fn is_self_contained(work: &Work) -> bool {
    let helpers = work.may_use_helpers().then_some(&work.helpers);
    let sources = helpers.into_iter().chain([&work.exercise]);
    let lines = sources.flat_map(|source| source.text().lines());
    // A line that starts a comment can hide code only by also closing a string or a comment.
    let is_comment = |line: &str| line.trim_start().starts_with("//") && !line.contains(['"', '*']);
    let mut code = lines.filter(|line| !is_comment(line));
    code.all(|line| !OUTSIDE_WORLD.iter().any(|word| line.contains(word)))
}

fn unbuilt(exercise: &Exercise, work: &Work, error: BuildError) -> Assessment {
    Assessment {
        // An error with no place may be the machine's: a limit, or a missing linker.
        is_timeless: error.location.is_some(),
        fingerprints: Vec::new(),
        report: ExerciseReport {
            status: Status::Error,
            message: Some(error.message),
            location: error.location,
            ..summed_up(exercise, work, Vec::new())
        },
    }
}

fn summed_up(exercise: &Exercise, work: &Work, tests: Vec<TestReport>) -> ExerciseReport {
    let any = |status| tests.iter().any(|test| test.status == status);
    let status = if any(TestStatus::Failed) || any(TestStatus::Blocked) {
        Status::Failed
    } else if any(TestStatus::Todo) {
        Status::Todo
    } else {
        Status::Passed
    };
    ExerciseReport {
        id: exercise.id.clone(),
        status,
        message: None,
        file: work.shown(&exercise.file_name()),
        location: None,
        tests,
    }
}
