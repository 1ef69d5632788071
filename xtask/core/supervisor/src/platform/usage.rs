//! A sample of a running program.

use std::time::Duration;

/// What a running program is using.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) memory: u64,
    /// It is on a core or waiting for one.
    pub(crate) is_running: bool,
}
