//! Tells a student why their first command takes a while.
//!
//! `cargo xtask` runs cargo with `--quiet`, which also hides what a build script prints. So this
//! writes to the terminal itself. It is in this package because that is among the first to be
//! built.

use std::env;
use std::fs::File;
use std::io::Write;

const TERMINAL: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Only this profile turns debug assertions off without optimising.
    let is_for_xtask = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none()
        && env::var_os("OPT_LEVEL").is_some_and(|level| level == "0");
    if is_for_xtask && let Ok(mut terminal) = File::options().write(true).open(TERMINAL) {
        let _ = writeln!(
            terminal,
            "Building the course's tools. This happens once, and takes about a minute."
        );
    }
}
