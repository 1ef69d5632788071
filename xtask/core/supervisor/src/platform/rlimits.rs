//! The limits that the kernel keeps: a backstop, in case we are killed or too slow.
//!
//! A child must set them itself. Running our code in it takes a `fork`, whose cost grows
//! with our memory, and so with the size of a class. The sandbox's launcher is our code
//! anyway, so it is started without one, and told its limits.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, io};

use super::system;
use crate::limits::{Launcher, ProcessLimits, Role};

/// Holds the role, the seconds and the bytes, with a space between them.
const VARIABLE: &str = "QUEENS_LIMITS";
const STUDENT: &str = "Student";
const COMPILER: &str = "Tool";
const LARGEST_FILE: u64 = 64 << 20;

pub(super) fn impose(command: &mut Command, launcher: Launcher, limits: ProcessLimits) {
    let (role, seconds, memory) = (limits.role, limits.time.as_secs(), limits.reserved_memory);
    match launcher {
        Launcher::Own => {
            let role = match role {
                Role::Student => STUDENT,
                Role::Compiler => COMPILER,
            };
            command.env(VARIABLE, format!("{role} {seconds} {memory}"));
        }
        Launcher::None | Launcher::External => {
            // SAFETY: the closure only makes system calls; it neither allocates nor locks.
            unsafe { command.pre_exec(limit_setter(role, seconds, memory)) };
        }
    }
}

/// For the kit's launcher: applies the limits that it was given, and removes their variable.
///
/// # Safety
/// No other thread may be running, since it changes the environment.
pub unsafe fn adopt_limits() -> io::Result<()> {
    let Ok(value) = env::var(VARIABLE) else {
        return Ok(());
    };
    // SAFETY: the caller promises that no thread is reading it.
    unsafe { env::remove_var(VARIABLE) };
    let fields: Vec<&str> = value.split(' ').collect();
    let (role, seconds, memory) = match fields[..] {
        [STUDENT, seconds, memory] => (Role::Student, seconds, memory),
        [COMPILER, seconds, memory] => (Role::Compiler, seconds, memory),
        _ => return Err(io::Error::other(format!("{VARIABLE} cannot be read"))),
    };
    let number = |field: &str| field.parse().map_err(io::Error::other);
    limit_setter(role, number(seconds)?, number(memory)?)()
}

fn limit_setter(
    role: Role,
    seconds: u64,
    memory: u64,
) -> impl Fn() -> io::Result<()> + Send + Sync {
    let confine = system::confinement(role);
    let backstops = [
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_FSIZE, LARGEST_FILE),
        (libc::RLIMIT_CPU, 2 * seconds + 5),
        (libc::RLIMIT_DATA, memory),
    ];
    move || {
        for (resource, limit) in backstops {
            // With no gap, Linux sends `SIGKILL` for `SIGXCPU`, and a hang looks like the
            // machine's fault.
            let gap = u64::from(resource == libc::RLIMIT_CPU);
            let (rlim_cur, rlim_max) = (limit as _, (limit + gap) as _);
            // This fails where a tighter limit stands. On macOS it also fails for memory, since
            // every process has mapped more than this already. There only the samples stop it.
            // SAFETY: the pointer is to a live value.
            unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur, rlim_max }) };
        }
        confine();
        Ok(())
    }
}
