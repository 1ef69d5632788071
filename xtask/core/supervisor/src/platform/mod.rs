//! Everything that differs between Linux, macOS and Windows.
//!
//! Each system has a `Group`: a program together with all that it starts.

#[cfg(unix)]
mod rlimits;
#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod system;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod system;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::time::Duration;

#[cfg(unix)]
pub use rlimits::adopt_limits;
#[cfg(unix)]
pub use unix::hand_over;
#[cfg(unix)]
pub(crate) use unix::{Group, on_termination, terminate};
#[cfg(windows)]
pub use windows::hand_over;
#[cfg(windows)]
pub(crate) use windows::{Group, on_termination, terminate};

/// The variable that tells a program where the standard library is, on systems
/// where we link it dynamically. That takes a third off each build.
pub const LIBRARY_PATH: Option<&str> = if cfg!(all(target_os = "linux", target_env = "gnu")) {
    Some("LD_LIBRARY_PATH")
} else {
    None
};

/// The variables without which a program cannot start.
pub const VITAL_VARIABLES: &[&str] = if cfg!(windows) { &["SystemRoot"] } else { &[] };

/// Whether the kit has a sandbox for this system.
pub const HAS_SANDBOX: bool = cfg!(target_os = "linux");

/// The exit statuses that a program gets from `taskkill`, the Task Manager and `Stop-Process`.
/// Other systems say outright that a program was killed.
pub const KILLED_STATUSES: &[i32] = if cfg!(windows) { &[1, -1] } else { &[] };

/// Less processor time than this cannot be measured. Windows counts it in ticks of 1/64 s.
pub const MIN_MEASURABLE_CPU: Duration = Duration::from_millis(if cfg!(windows) { 63 } else { 0 });

/// Whether a program did not start because the machine's policy or its antivirus forbids it.
pub fn is_blocked(error: &io::Error) -> bool {
    // ERROR_VIRUS_INFECTED, ERROR_VIRUS_DELETED, ERROR_ACCESS_DISABLED_BY_POLICY and
    // ERROR_SYSTEM_INTEGRITY_POLICY_VIOLATION, which is Smart App Control.
    let by_policy = cfg!(windows) && matches!(error.raw_os_error(), Some(225 | 226 | 1260 | 4551));
    by_policy || error.kind() == io::ErrorKind::PermissionDenied
}

/// What a running program is using.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) memory: u64,
    /// It is on a core or waiting for one.
    pub(crate) is_running: bool,
}
