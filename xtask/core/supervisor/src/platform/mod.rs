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
mod usage;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use rlimits::adopt_limits;
#[cfg(unix)]
pub use unix::hand_over;
#[cfg(unix)]
pub(crate) use unix::{Group, kill_all_then, on_termination};
#[cfg(windows)]
pub use windows::hand_over;
#[cfg(windows)]
pub(crate) use windows::{Group, kill_all_then, on_termination};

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
