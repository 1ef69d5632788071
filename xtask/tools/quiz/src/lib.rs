//! Questions on a student's own code, each answered by its run. No verdict depends on them.
//!
//! ```text
//! a small call from the tests -> Recording -> every question that it allows -> a few, by the seed
//! ```

mod calls;
mod questions;

use std::hash::Hash;
use std::ops::RangeInclusive;

use anyhow::Result;
use course::{Exercise, Function, Work, syntax};
use grader::Grader;
use grader::recording::Recording;
use protocol::Value;
use serde::Serialize;

/// The seed that is taken when none is given.
pub const USUAL_SEED: u64 = 1;
/// How the questions write a board.
pub const NOTATION: &str = "A board is written row by row: Q./.Q has pieces on (0, 0) and (1, 1).";
/// With fewer questions than this, a quiz says why.
pub const MIN_QUESTIONS: usize = 3;
const MAX_QUESTIONS: usize = 5;

/// The questions on one student's answer to one exercise.
#[derive(Default, Serialize)]
pub struct Quiz<'a> {
    /// In the order of their moments.
    pub questions: Vec<Question>,
    /// Why there are so few, if there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The calls that they are about.
    #[serde(skip)]
    pub runs: Vec<Run<'a>>,
}

/// One call, and all that it did.
pub struct Run<'a> {
    /// What was called.
    pub function: &'a Function,
    /// What it was given.
    pub arguments: Vec<Value>,
    /// What it did.
    pub recording: Recording,
}

/// A question with one short answer.
#[derive(Serialize)]
pub struct Question {
    /// The line that it is about.
    pub line: usize,
    /// All of it, with the call that it is about.
    pub asks: String,
    /// A number, a square, `true` or the like.
    pub answer: String,
    /// The file of that line, with no folder.
    pub file: String,
    /// The index of its run.
    #[serde(skip)]
    pub run: usize,
    /// The step of that run's recording that shows the answer.
    #[serde(skip)]
    pub step: usize,
}

impl Question {
    /// Spaces, brackets and capitals do not count, nor the word "line". A mask may be in decimal.
    pub fn accepts(&self, typed: &str) -> bool {
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '-');
            words
                .map(str::to_lowercase)
                .filter(|word| !["", "line"].contains(&word.as_str()))
                .collect()
        };
        let in_decimal = self
            .answer
            .strip_prefix("0b")
            .and_then(|bits| u64::from_str_radix(bits, 2).ok());
        words(typed) == words(&self.answer)
            || in_decimal.is_some_and(|number| typed.trim().parse() == Ok(number))
    }

    /// The lines of the function that it is about.
    pub fn lines(&self, work: &Work) -> RangeInclusive<usize> {
        let source = work.text_of(&self.file);
        let functions = syntax::functions(source);
        let extents = functions
            .iter()
            .map(|function| function.line..=source[..function.extent().end].lines().count());
        let around = extents.filter(|lines| lines.contains(&self.line));
        around
            .max_by_key(|lines| *lines.start())
            .unwrap_or(self.line..=self.line)
    }
}

/// The same work and seed give the same quiz.
pub fn make<'a>(
    grader: &Grader,
    exercise: &'a Exercise,
    work: &Work,
    seed: u64,
) -> Result<Quiz<'a>> {
    let tests = grader.answer_key(exercise)?;
    let recorded = grader.with_recorder(exercise, work, |recorder| {
        let functions = exercise.functions_to_write();
        functions
            .map(|function| calls::record(recorder, function, &tests, seed))
            .collect::<Result<Vec<_>>>()
    })?;
    let mut quiz = Quiz::default();
    let Some(recorded) = recorded else {
        quiz.reason =
            Some("This file does not compile, or cannot be followed line by line.".to_string());
        return Ok(quiz);
    };
    let mut obstacle = None;
    for run in recorded {
        match run {
            Ok(run) => quiz.runs.push(run),
            Err(reason) => obstacle = obstacle.or(Some(reason)),
        }
    }
    quiz.questions = choose(&quiz.runs, seed);
    if quiz.questions.len() < MIN_QUESTIONS {
        let usual =
            "This code has few loops and calls of its own, so there is little to ask about.";
        quiz.reason = Some(obstacle.unwrap_or(usual.to_string()));
    }
    Ok(quiz)
}

/// One question of each sort, the sorts that teach most first.
fn choose(runs: &[Run], seed: u64) -> Vec<Question> {
    let mut chosen: Vec<Question> = Vec::new();
    for sort in questions::SORTS {
        let of_run = |(run, details)| {
            sort(details)
                .into_iter()
                .map(move |question| Question { run, ..question })
        };
        let candidates = runs.iter().enumerate().flat_map(of_run);
        // A student would notice an answer that comes twice.
        let rank = |question: &Question| {
            let is_a_repeat = chosen.iter().any(|other| other.answer == question.answer);
            (is_a_repeat, shuffled(seed, &question.asks))
        };
        chosen.extend(candidates.min_by_key(rank));
    }
    chosen.truncate(MAX_QUESTIONS);
    chosen.sort_by_key(|question| (question.run, question.step));
    chosen
}

/// A key that sorts things into an order which depends on the seed.
fn shuffled(seed: u64, thing: impl Hash) -> u64 {
    files::hash((seed, thing))
}
