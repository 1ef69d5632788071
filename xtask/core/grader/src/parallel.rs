//! Spreads work over the machine's cores.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Result;

/// The same whatever `RUST_MIN_STACK` says.
const STACK_BYTES: usize = 4 << 20;

/// The cores that no call is using, besides the one that each call starts on.
static SPARE_CORES: LazyLock<Mutex<usize>> =
    LazyLock::new(|| Mutex::new(thread::available_parallelism().map_or(1, NonZero::get) - 1));

/// `work` applied to each item, with the results in the items' order.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results: Mutex<Vec<Option<R>>> = Mutex::new(items.iter().map(|_| None).collect());
    on_spare_cores(items.len(), &|| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = work(item);
            lock(&results)[index] = Some(result);
        }
    });
    lock(&results).drain(..).flatten().collect()
}

/// As [`map`], for work that can fail. The error is that of the first item with one.
pub fn try_map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    map(items, work).into_iter().collect()
}

/// Runs `worker` here and on each spare core, on `at_most` threads in all.
fn on_spare_cores(at_most: usize, worker: &(dyn Fn() + Sync)) {
    let mut spare = lock(&SPARE_CORES);
    let taken = at_most.saturating_sub(1).min(*spare);
    *spare -= taken;
    drop(spare);
    thread::scope(|scope| {
        for _ in 0..taken {
            let work = || {
                worker();
                *lock(&SPARE_CORES) += 1;
            };
            // A thread that cannot be had costs only time: this one does its share.
            let _ = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work);
        }
        worker();
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
