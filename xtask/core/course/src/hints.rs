//! How many hints a student has asked for, and whether they have been offered a quiz. Both are in
//! the cache: if it is lost, they start over. Copies of the course can share a cache, so each key
//! holds the copy's path.

use anyhow::Result;
use files::Cache;

use crate::course::Course;
use crate::manifest::{Exercise, Function};

const HINTS: &str = "hints";
const QUIZ_OFFERS: &str = "quiz-offers";

/// The hints that were given so far for `function`, and one more.
pub fn next<'a>(
    course: &Course,
    exercise: &'a Exercise,
    function: &'a Function,
) -> Result<&'a [String]> {
    let hints = function.hints.as_ref().unwrap_or(&exercise.hints);
    let (cache, key) = (Cache::open()?, hints_key(course, exercise, function));
    let given = cache
        .read(HINTS, key)
        .and_then(|bytes| bytes.first().copied());
    let count = hints.len().min(usize::from(given.unwrap_or(0)) + 1);
    cache.write(HINTS, key, &[count as u8]);
    Ok(&hints[..count])
}

/// Makes the next hint the first again.
pub fn reset(course: &Course, exercise: &Exercise) -> Result<()> {
    let cache = Cache::open()?;
    for function in &exercise.functions {
        cache.write(HINTS, hints_key(course, exercise, function), &[0]);
    }
    Ok(())
}

/// The offer of a quiz on a solver that has passed, the first time that it is asked for.
pub fn quiz_offer(course: &Course, exercise: &Exercise) -> Option<String> {
    let (cache, key) = (
        Cache::open().ok()?,
        files::hash((&course.root, &exercise.id)),
    );
    let is_a_solver = exercise
        .functions
        .iter()
        .any(|function| function.kind.piece().is_some());
    if !is_a_solver || cache.read(QUIZ_OFFERS, key).is_some() {
        return None;
    }
    cache.write(QUIZ_OFFERS, key, &[1]);
    let number = exercise.number();
    Some(format!(
        "Can you predict what your own code does? Try `cargo xtask quiz {number}`."
    ))
}

/// The functions that have no hints of their own share the exercise's, and its count.
fn hints_key(course: &Course, exercise: &Exercise, function: &Function) -> u64 {
    let name = function.hints.as_ref().map(|_| function.name());
    files::hash((&course.root, &exercise.id, name))
}
