//! The limits that the kernel keeps: a backstop, in case we are killed or too slow.
//!
//! A child must take them on itself. Running our code in it takes a `fork`, whose cost grows
//! with our memory, and so with the size of a class. The sandbox's launcher is our code
//! anyway, so it is started without one, and told its limits.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use super::system;
use crate::{Limits, Role};

const LAUNCHER: &str = "queens-sandbox";
/// Holds the role, the seconds and the bytes, with a space between them.
const VARIABLE: &str = "QUEENS_LIMITS";
const LARGEST_FILE: u64 = 64 << 20;

pub(super) fn impose(command: &mut Command, limits: Limits) {
    let (role, seconds, memory) = (limits.role, limits.time.as_secs(), limits.memory);
    if Path::new(command.get_program()).ends_with(LAUNCHER) {
        command.env(VARIABLE, format!("{role:?} {seconds} {memory}"));
    } else {
        // SAFETY: the closure only makes system calls; it neither allocates nor locks.
        unsafe { command.pre_exec(restraint(role, seconds, memory)) };
    }
}

/// For the launcher: takes on the limits that it was told, and forgets the telling.
///
/// # Safety
/// No other thread may be running, since it changes the environment.
pub unsafe fn adopt_limits() -> io::Result<()> {
    let Ok(told) = env::var(VARIABLE) else {
        return Ok(());
    };
    // SAFETY: the caller promises that no thread is reading it.
    unsafe { env::remove_var(VARIABLE) };
    let [role, seconds, memory] = Vec::from_iter(told.split(' '))[..] else {
        return Err(io::Error::other(format!("{VARIABLE} is not three words")));
    };
    let role = if role == "Tool" {
        Role::Tool
    } else {
        Role::Student
    };
    let number = |word: &str| word.parse().map_err(io::Error::other);
    restraint(role, number(seconds)?, number(memory)?)()
}

fn restraint(role: Role, seconds: u64, memory: u64) -> impl Fn() -> io::Result<()> + Send + Sync {
    let confine = system::confinement(role);
    let backstops = [
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_FSIZE, LARGEST_FILE),
        (libc::RLIMIT_CPU, 2 * seconds + 5),
        (libc::RLIMIT_DATA, memory + (4 << 30)),
    ];
    move || {
        for (resource, limit) in backstops {
            let (rlim_cur, rlim_max) = (limit as _, limit as _);
            // SAFETY: the pointer is to a live value. If this fails, a tighter limit stands.
            unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur, rlim_max }) };
        }
        confine();
        Ok(())
    }
}
