//! Chooses a call that is small enough to work out by hand, and records it.

use anyhow::Result;
use course::Function;
use grader::recording::{Recorder, Recording};
use oracle::Piece;
use protocol::{Test, Value};

use crate::{Run, shuffled};

/// Of each test. A sweep has many thousands.
const MAX_CALLS_READ: usize = 600;

/// The run, or a reason why this function has none to ask about.
pub fn record<'a>(
    recorder: &Recorder,
    function: &'a Function,
    tests: &[Test],
    seed: u64,
) -> Result<Result<Run<'a>, String>> {
    let refusal = |why: &str| Ok(Err(format!("{} {why}.", function.name())));
    if function.driver.is_some() {
        return refusal("takes arguments that cannot be written in a question");
    }
    let Some(arguments) = small_call(function, tests, seed) else {
        return refusal("has no test to take a call from");
    };
    let once = || recorder.record(function, &arguments);
    let (Some((recording, Ok(_))), Some((again, _))) = (once()?, once()?) else {
        return refusal("does not return an answer yet, so the quiz cannot start");
    };
    if recording.has_threads {
        refusal("uses threads, which a recording does not follow")
    } else if !is_the_same(&recording, &again) {
        refusal("runs differently each time, so a question would have no single answer")
    } else {
        Ok(Ok(Run {
            function,
            arguments,
            recording,
        }))
    }
}

fn small_call(function: &Function, tests: &[Test], seed: u64) -> Option<Vec<Value>> {
    // Four queens are the fewest that have to go back. With rooks, three make as long a search.
    let size = if function.kind.piece() == Some(Piece::Queen) {
        4
    } else {
        3
    };
    let mut calls = Vec::new();
    for test in grader::tests_of(function, tests) {
        let mut left = MAX_CALLS_READ;
        test.for_each_call(&mut |arguments, _| {
            calls.push(arguments.to_vec());
            left -= 1;
            left > 0
        });
    }
    let rank = |(index, arguments): &(usize, Vec<Value>)| {
        let pieces = arguments
            .iter()
            .find_map(Value::board)
            .map(|board| board.pieces().count());
        let is_dull = function.is_threat() && !matches!(pieces, Some(3 | 4));
        (
            marking::size(arguments).abs_diff(size),
            is_dull,
            shuffled(seed, index),
        )
    };
    calls
        .into_iter()
        .enumerate()
        .min_by_key(rank)
        .map(|(_, arguments)| arguments)
}

fn is_the_same(first: &Recording, second: &Recording) -> bool {
    let mut pairs = first.steps.iter().zip(&second.steps);
    pairs.all(|(first, second)| {
        first.probe.site == second.probe.site && first.variables == second.variables
    })
}
