//! The keys of the grader's entries in the cache.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A hash of `inputs`, of the grader's own code and of its compiler's version.
pub(crate) fn cache_key(inputs: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (env!("GRADER_CODE_HASH"), inputs).hash(&mut hasher);
    hasher.finish()
}
