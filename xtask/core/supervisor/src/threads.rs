//! Starts threads. A system counts them as processes, and may have a low limit on those.

use std::io;
use std::sync::RwLock;
use std::thread;

/// Two compilers with their linkers need about this many at once.
const THREADS_NEEDED: usize = 32;

/// Fails if the system will not run as many processes and threads as grading needs. A compiler
/// that is refused one fails in ways that do not name the cause.
pub fn ensure_enough_processes() -> io::Result<()> {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        // Every thread waits here, so that all exist at once.
        let _closed = gate.write();
        for _ in 0..THREADS_NEEDED {
            let small = thread::Builder::new().stack_size(64 << 10);
            small
                .spawn_scoped(scope, || drop(gate.read()))
                .map_err(refused)?;
        }
        Ok(())
    })
}

/// As [`thread::spawn`], with an error in the place of a panic.
pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map_err(refused)?;
    Ok(())
}

fn refused(error: io::Error) -> io::Error {
    let advice = format!(
        "this machine's limit on processes and threads is too low: grading needs \
         {THREADS_NEEDED} to be free. Close some programs, or raise the limit (`ulimit -u`, or \
         a container's `--pids-limit`), and try again"
    );
    io::Error::new(error.kind(), advice)
}
