//! Reads a program's output as it comes, and keeps only the two ends.

use std::io::{self, PipeReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::threads;

const TAIL_BYTES: usize = 1024;

/// What a program printed, on both of its streams.
#[derive(Clone, Debug, Default)]
pub struct Captured {
    head: Vec<u8>,
    tail: Vec<u8>,
    /// How many bytes it printed in all.
    pub length: u64,
}

impl Captured {
    /// The beginning, up to the limit that was set.
    pub fn head(&self) -> String {
        String::from_utf8_lossy(&self.head).into_owned()
    }

    /// The very end, where Rust's runtime says why it aborted.
    pub fn tail(&self) -> String {
        String::from_utf8_lossy(&self.tail).into_owned()
    }

    fn push(&mut self, bytes: &[u8], head_bytes: usize) {
        let room = head_bytes - self.head.len();
        self.head.extend(&bytes[..room.min(bytes.len())]);
        self.tail
            .extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail
            .drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        self.length += bytes.len() as u64;
    }
}

pub(crate) struct Capture {
    captured: Arc<Mutex<Captured>>,
    closed: Receiver<()>,
}

impl Capture {
    pub(crate) fn start(mut pipe: PipeReader, head_bytes: usize) -> io::Result<Capture> {
        let captured = Arc::new(Mutex::new(Captured::default()));
        let (notify, closed) = mpsc::channel();
        let shared = Arc::clone(&captured);
        threads::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                lock(&shared).push(&buffer[..length], head_bytes);
            }
            let _ = notify.send(());
        })?;
        Ok(Capture { captured, closed })
    }

    /// Waits up to `patience`, and says whether the output has ended.
    pub(crate) fn has_ended(&self, patience: Duration) -> bool {
        self.closed.recv_timeout(patience) != Err(mpsc::RecvTimeoutError::Timeout)
    }

    pub(crate) fn length(&self) -> u64 {
        lock(&self.captured).length
    }

    /// Does not wait for ever, since a process that got away may hold the pipe open.
    pub(crate) fn finish(self) -> Captured {
        self.has_ended(Duration::from_secs(5));
        lock(&self.captured).clone()
    }
}

fn lock(captured: &Mutex<Captured>) -> MutexGuard<'_, Captured> {
    captured.lock().unwrap_or_else(PoisonError::into_inner)
}
