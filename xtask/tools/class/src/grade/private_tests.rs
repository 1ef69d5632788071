//! The instructor's own tests. All that leaves here is which of them a function failed.

use std::time::Duration;

use anyhow::Result;
use grader::{Assessment, Build, Grader, Profile, Recipe};
use protocol::{Test, Value};
use serde::{Deserialize, Serialize};

use super::assignment::Task;
use super::flags::PROBE_TIME;

/// The limit while private tests do not count: the full one would cost a class hours.
/// A solver gets only [`PROBE_TIME`], which is enough for a table of answers to answer wrongly.
const FLAG_TIME: Duration = Duration::from_millis(250);

#[derive(Deserialize, Serialize)]
pub struct PrivateFailure {
    pub function: String,
    pub test: String,
    pub costs_points: bool,
    /// Whether the test asks about a larger size than students were told to expect.
    is_beyond_the_stub: bool,
}

impl PrivateFailure {
    pub fn flag(&self) -> String {
        let effect = match (self.costs_points, self.is_beyond_the_stub) {
            (true, _) => "and loses its points for that",
            (false, true) => "which costs nothing, as it goes beyond the sizes in the stub",
            (false, false) => "which costs nothing",
        };
        format!(
            "{} fails the private test {}, {effect}",
            self.function, self.test
        )
    }
}

/// For each function that passed the other tests, a private one that it fails.
pub fn failures(
    grader: &Grader,
    task: &Task,
    assessment: &Assessment,
) -> Result<Vec<PrivateFailure>> {
    let (course, exercise) = (grader.course(), task.exercise);
    let mut tests = grader.private_answer_key(exercise)?;
    let salvaged;
    let program = match (&assessment.program, &assessment.salvaged) {
        _ if tests.is_empty() => return Ok(Vec::new()),
        (Some(program), _) => program,
        (None, Some(work)) => {
            salvaged = grader.build(Recipe::new(exercise, work, Profile::Debug))?;
            match &salvaged {
                Build::Built(program) => program,
                Build::Failed(_) => return Ok(Vec::new()),
            }
        }
        (None, None) => return Ok(Vec::new()),
    };
    let public_sizes = grader.answer_key(exercise)?.iter().map(largest_size).max();
    let promised = public_sizes
        .max(stated_size(task.stub.text()))
        .unwrap_or_default();
    // The first failure ends the search, so the tests that can cost points go first.
    tests.sort_by_cached_key(|test| largest_size(test) > promised);

    let counts = course.settings.private_tests_count;
    let mut failures = Vec::new();
    for function in &exercise.functions {
        let time = match function.kind.piece() {
            _ if counts => course.limits.time(),
            Some(_) => PROBE_TIME,
            None => FLAG_TIME,
        };
        if assessment.report.has_passed(function.name())
            && let Some(test) = program.first_failure(function, &tests, time)?
        {
            let is_beyond_the_stub = largest_size(test) > promised;
            failures.push(PrivateFailure {
                function: function.name().to_string(),
                test: test.name.clone(),
                costs_points: counts && !is_beyond_the_stub,
                is_beyond_the_stub,
            });
        }
    }
    Ok(failures)
}

/// The largest n or board that a test passes as a first argument.
fn largest_size(test: &Test) -> u64 {
    let mut largest = 0;
    test.for_each_call(&mut |arguments, _| {
        match arguments.first() {
            Some(Value::Number(n)) => largest = largest.max(*n),
            Some(Value::Board(board)) => largest = largest.max(board.size() as u64),
            _ => {}
        }
        true
    });
    largest
}

/// The N of a sentence like "`n` goes from 0 to N" in a stub.
fn stated_size(stub: &str) -> Option<u64> {
    let size = |line: &str| {
        let (_, end) = line.split_once(" from 0")?.1.split_once(" to ")?;
        end.split(|symbol: char| !symbol.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    stub.lines().filter_map(size).max()
}
