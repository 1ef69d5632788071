//! How many hints a student has asked for. The count is in the cache: if it is lost,
//! the hints start over.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use files::Cache;

use crate::course::Course;
use crate::manifest::Exercise;

const KIND: &str = "hints";

/// The hints that were given so far, and one more.
pub fn next<'a>(course: &Course, exercise: &'a Exercise) -> Result<&'a [String]> {
    let (cache, key) = (Cache::open()?, cache_key(course, exercise));
    let given = cache
        .read(KIND, key)
        .and_then(|bytes| bytes.first().copied());
    let count = exercise
        .hints
        .len()
        .min(usize::from(given.unwrap_or(0)) + 1);
    cache.write(KIND, key, &[count as u8]);
    Ok(&exercise.hints[..count])
}

/// Makes the next hint the first again.
pub fn reset(course: &Course, exercise: &Exercise) -> Result<()> {
    Cache::open()?.write(KIND, cache_key(course, exercise), &[0]);
    Ok(())
}

/// Several copies of the course can share a cache, so the key holds the copy's path.
fn cache_key(course: &Course, exercise: &Exercise) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&course.root, &exercise.id).hash(&mut hasher);
    hasher.finish()
}
