//! macOS: usage from `proc_pidinfo`, and a resource limit against starting processes.

use std::time::Duration;
use std::{mem, ptr};

use super::Usage;
use crate::limits::Role;

/// Nanoseconds in a tick of Apple's processors, as numerator and denominator.
const APPLE_SILICON_TICK: [u32; 2] = [125, 3];

/// What the child does just before it becomes the program.
pub(super) fn confinement(role: Role) -> impl Fn() + Send + Sync {
    move || {
        if role == Role::Student {
            let (rlim_cur, rlim_max) = (1, 1);
            // SAFETY: the pointer is to a live value. Here the limit does not count threads.
            unsafe { libc::setrlimit(libc::RLIMIT_NPROC, &libc::rlimit { rlim_cur, rlim_max }) };
        }
    }
}

pub(super) fn usage(process: libc::pid_t) -> Option<Usage> {
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: all zeroes is a valid `proc_taskinfo`, and `size` is its size.
    let (written, task) = unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let buffer = (&raw mut task).cast();
        let written = libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, buffer, size);
        (written, task)
    };
    (written == size).then(|| Usage {
        cpu: from_ticks(task.pti_total_user + task.pti_total_system),
        memory: task.pti_resident_size,
        is_running: task.pti_numrunning > 0,
    })
}

/// The peak memory of a process that has ended. Here `ru_maxrss` is in bytes.
pub(super) fn peak_memory(max_rss: u64) -> u64 {
    max_rss
}

/// A tick is a nanosecond on Intel processors, but not on Apple's.
fn from_ticks(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(ratio: *mut [u32; 2]) -> libc::c_int;
    }
    let mut ratio = APPLE_SILICON_TICK;
    // Rosetta reports Intel's tick, while the kernel still counts in Apple's.
    if !is_under_rosetta() {
        // SAFETY: the structure that it fills is two `u32`s: numerator and denominator.
        unsafe { mach_timebase_info(&mut ratio) };
    }
    Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]))
}

fn is_under_rosetta() -> bool {
    let mut translated: libc::c_int = 0;
    let mut size = size_of_val(&translated);
    let (name, buffer) = (c"sysctl.proc_translated", (&raw mut translated).cast());
    // SAFETY: the buffer is live and of that size. An Intel Mac lacks the name, and leaves it 0.
    unsafe { libc::sysctlbyname(name.as_ptr(), buffer, &mut size, ptr::null_mut(), 0) };
    translated == 1
}
