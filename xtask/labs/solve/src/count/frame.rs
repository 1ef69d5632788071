//! Splitting a count into jobs, and dropping those that symmetry repeats.
//!
//! Every placement has a queen on each edge of the board: its *frame*. Turning
//! or flipping a frame gives a frame with just as many completions, so one
//! search answers for a family of up to eight.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::symmetry::Symmetry;
use crate::{Square, queens_attack};

/// The edge queens, from the bottom up. One in a corner is listed for both her edges.
pub type Frame = [Square; 4];

/// A frame to search, and how many frames it stands for.
pub struct Job {
    pub frame: Frame,
    pub copies: u64,
}

/// One job for each family of frames.
pub fn jobs(size: usize) -> Vec<Job> {
    let last = size - 1;
    let mut jobs = Vec::new();
    for bottom in size / 2..size {
        // In the greatest frame of a family, no queen is nearer a corner than the bottom one.
        let places = || last - bottom..=bottom;
        for (left, right) in places().flat_map(|a| places().map(move |b| (a, b))) {
            let frames = places().map(|top| [(0, top), (left, 0), (right, last), (last, bottom)]);
            let frames = frames.filter(is_peaceful).map(sorted);
            jobs.extend(frames.filter_map(|frame| job_if_greatest(size, frame)));
        }
    }
    // Neighbours cost about the same. Shuffled, the first few predict the rest.
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    jobs.sort_by_cached_key(|job| hasher.hash_one(job.frame));
    jobs
}

fn is_peaceful(frame: &Frame) -> bool {
    (1..frame.len()).all(|i| !frame[..i].iter().any(|&b| queens_attack(frame[i], b)))
}

/// The job for a frame's family, if this frame is the greatest of it.
///
/// Any one would give the count. The greatest has its bottom queen nearest a
/// corner, where her long diagonal prunes the top rows, which are searched first.
fn job_if_greatest(size: usize, frame: Frame) -> Option<Job> {
    let mut unchanged = 0;
    for symmetry in Symmetry::ALL {
        let image = sorted(frame.map(|square| symmetry.apply(size, square)));
        if image > frame {
            return None;
        }
        unchanged += u64::from(image == frame);
    }
    // A frame that looks the same from two sides has half as many distinct copies.
    let copies = 8 / unchanged;
    Some(Job { frame, copies })
}

fn sorted(mut frame: Frame) -> Frame {
    frame.sort_unstable_by(|a, b| b.cmp(a));
    frame
}
