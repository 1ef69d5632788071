//! Everything that differs between Linux, macOS and Windows.
//!
//! Each system has a `Group`: a program together with all that it starts.

use std::time::Duration;

#[cfg(unix)]
mod restraint;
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

#[cfg(unix)]
pub use restraint::adopt_limits;
#[cfg(unix)]
pub(crate) use unix::Group;
#[cfg(unix)]
pub use unix::hand_over;
#[cfg(windows)]
pub(crate) use windows::Group;
#[cfg(windows)]
pub use windows::hand_over;

/// The variable that tells a program where the standard library is, on systems
/// where we link it dynamically. That takes a third off each build.
pub const LIBRARY_PATH: Option<&str> = match cfg!(all(target_os = "linux", target_env = "gnu")) {
    true => Some("LD_LIBRARY_PATH"),
    false => None,
};

/// The variables without which a program cannot start.
pub const VITAL_VARIABLES: &[&str] = match cfg!(windows) {
    true => &["SystemRoot"],
    false => &[],
};

/// Whether the kit has a sandbox for this system.
pub const HAS_SANDBOX: bool = cfg!(target_os = "linux");

/// Makes the terminal obey colour codes, which an old Windows console has to be told.
pub fn enable_colour() {
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);
}

/// What a running program is using.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) memory: u64,
    /// It is on a core or waiting for one.
    pub(crate) is_running: bool,
}
