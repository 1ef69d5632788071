//! What to remove and add to turn one list into another.

use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp};

/// Unchanged lines to show on each side of a change.
const CONTEXT: usize = 3;
/// Only a huge file takes this long. It then gets a diff that is true, but not the shortest.
const TIME_LIMIT: Duration = Duration::from_secs(2);

pub fn between<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let deadline = Some(Instant::now() + TIME_LIMIT);
    let steps = similar::capture_diff_slices_deadline(Algorithm::Patience, old, new, deadline);
    renumbered(steps)
}

/// The changes in groups, each with its context.
pub fn hunks(old: &[&str], new: &[&str]) -> Vec<Vec<DiffOp>> {
    similar::group_diff_ops(between(old, new), CONTEXT)
}

/// When `similar` slides a removal or an insertion along, it can leave that step's
/// place on the other side as it was. Counting from the top puts it right.
fn renumbered(steps: Vec<DiffOp>) -> Vec<DiffOp> {
    let (mut old_index, mut new_index) = (0, 0);
    let renumber = |step: DiffOp| {
        let (old_len, new_len) = (step.old_range().len(), step.new_range().len());
        let placed = match step {
            DiffOp::Equal { len, .. } => DiffOp::Equal {
                old_index,
                new_index,
                len,
            },
            _ => DiffOp::Replace {
                old_index,
                old_len,
                new_index,
                new_len,
            },
        };
        old_index += old_len;
        new_index += new_len;
        placed
    };
    steps.into_iter().map(renumber).collect()
}

/// The `@@` line of a hunk.
pub fn header(hunk: &[DiffOp]) -> String {
    similar::udiff::UnifiedHunkHeader::new(hunk).to_string()
}

#[cfg(test)]
mod tests;
