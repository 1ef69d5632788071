//! What to remove and add to turn one list into another.

use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp};

/// Unchanged lines to show on each side of a change.
const CONTEXT: usize = 3;
/// Only a huge file takes this long. It then gets a diff that is true, but not the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

pub fn between<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let deadline = Some(Instant::now() + PATIENCE);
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
mod tests {
    use super::*;

    #[test]
    fn each_step_starts_where_the_last_one_ended() {
        let mut random = oracle::Random::seeded(3);
        let mut list = || Vec::from_iter((0..random.below(9)).map(|_| random.below(3)));
        for _ in 0..2000 {
            let (old, new) = (list(), list());
            let mut at = (0, 0);
            for step in between(&old, &new) {
                let (here, there) = (step.old_range(), step.new_range());
                assert_eq!((here.start, there.start), at, "{old:?} {new:?}");
                at = (here.end, there.end);
            }
            assert_eq!(at, (old.len(), new.len()));
        }
    }
}
