//! Spreads work over the machine's cores.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

/// `work` applied to each item, with the results in the items' order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results = Mutex::new(Vec::from_iter(items.iter().map(|_| None)));
    for_each_core(items.len(), &|| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = work(item);
            results.lock().unwrap_or_else(PoisonError::into_inner)[index] = Some(result);
        }
    });
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.into_iter().flatten().collect()
}

/// Runs `worker` here, and on each core that no other call is using.
fn for_each_core(at_most: usize, worker: &(dyn Fn() + Sync)) {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    static BORROWED: AtomicUsize = AtomicUsize::new(0);
    let borrow = |borrowed| (borrowed + 1 < *CORES).then_some(borrowed + 1);
    thread::scope(|scope| {
        for _ in 1..at_most {
            if BORROWED
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, borrow)
                .is_err()
            {
                break;
            }
            scope.spawn(|| {
                worker();
                BORROWED.fetch_sub(1, Ordering::Relaxed);
            });
        }
        worker();
    });
}
