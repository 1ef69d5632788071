//! Counting queens as fast as the machine allows. Read it in this order:
//!
//! 1. `frame`: the queens on the four edges split the count into thousands of
//!    jobs, and symmetry drops seven in eight of them.
//! 2. `search`: one job, done on batches of boards in place of one board.
//! 3. `portable`: the step that gives a batch its next queens, with no branch.
//! 4. `avx2`: the same step, on eight boards at once.
//!
//! This file deals the jobs out to threads.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod frame;
mod portable;
mod search;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::symmetry::queen_families;
use search::{PileSearch, Step};

/// The largest size. Each takes about eight times the last, and this one hours.
pub const MAX_SIZE: usize = 22;

/// A version of the counter's inner loop that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel {
    step: Step,
}

impl Kernel {
    /// The kernel that runs on every processor.
    pub const PORTABLE: Kernel = Kernel {
        step: portable::step,
    };

    /// The fastest kernel for the processor that the program is running on.
    pub fn fastest() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if let Some(step) = avx2::detect() {
            return Kernel { step };
        }
        Kernel::PORTABLE
    }
}

/// How far a count has come. Jobs are shuffled, so those done are a fair sample.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Jobs finished: at least 1.
    pub done: usize,
    /// Jobs in all.
    pub total: usize,
}

/// How to count. The default is every core and the fastest kernel.
#[derive(Clone, Copy)]
pub struct Counter {
    /// How many threads share the work.
    pub threads: NonZeroUsize,
    /// The inner loop that they run.
    pub kernel: Kernel,
}

impl Default for Counter {
    fn default() -> Counter {
        Counter {
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            kernel: Kernel::fastest(),
        }
    }
}

impl Counter {
    /// How many placements of `size` queens there are.
    /// Each thread calls `report` whenever it finishes a job.
    ///
    /// # Panics
    /// If `size` is over [`MAX_SIZE`].
    pub fn count(self, size: usize, report: impl Fn(Progress) + Sync) -> u64 {
        assert!(size <= MAX_SIZE, "size {size} is too large to count");
        if size == 0 {
            return 1; // The empty board, which has no edges to start from.
        }
        let jobs = frame::jobs(size);
        let total = jobs.len();
        let (taken, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let count = AtomicU64::new(0);
        let work = || {
            let mut search = PileSearch::new(size, self.kernel.step);
            while let Some(job) = jobs.get(taken.fetch_add(1, Relaxed)) {
                count.fetch_add(job.copies * search.completions(&job.frame), Relaxed);
                let done = finished.fetch_add(1, Relaxed) + 1;
                report(Progress { done, total });
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.get().min(total) {
                // If the system refuses a thread, the others take its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        count.into_inner()
    }

    /// Like [`Counter::count`], with turned and flipped copies counted once.
    pub fn count_unique(self, size: usize, report: impl Fn(Progress) + Sync) -> u64 {
        queen_families(size, self.count(size, report))
    }
}
