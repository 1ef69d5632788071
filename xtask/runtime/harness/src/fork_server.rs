//! On Linux the program starts once, and forks for each test. That takes a tenth of the
//! time of starting it again, and each test still has a process of its own.
//!
//! None of the student's code runs in the server, so every child starts from the same state.

use std::ffi::{c_int, c_long, c_ulong, c_ushort};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use protocol::{ForkEnding, ForkRequest};

const PR_SET_PDEATHSIG: c_int = 1;
const PR_SET_SECCOMP: c_int = 22;
const SECCOMP_MODE_FILTER: c_ulong = 2;
const SIGKILL: c_ulong = 9;
const BYTES_PER_INSTRUCTION: usize = 8;

/// C's `struct sock_fprog`.
#[repr(C)]
struct Filter {
    length: c_ushort,
    instructions: *const u8,
}

/// C's `struct rusage`. A time is seconds and microseconds.
#[derive(Default)]
#[repr(C)]
struct Usage {
    user_time: [c_long; 2],
    system_time: [c_long; 2],
    counters: [c_long; 14],
}

// The `libc` crate has these, but the harness is compiled without cargo.
unsafe extern "C" {
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn fork() -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn wait4(process: c_int, status: &mut c_int, options: c_int, usage: &mut Usage) -> c_int;
}

/// Forks for each request. Only a child gets past this, with the arguments of its request.
pub(crate) fn run() -> io::Result<Vec<String>> {
    // The supervisor's socket comes as standard output, since a launcher closes other files.
    let mut socket = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // SAFETY: a plain system call. From here on, standard output is standard error.
    checked(unsafe { dup2(2, 1) })?;
    loop {
        let request = ForkRequest::read(&socket)?;
        // SAFETY: the only other thread is the main one, which waits for this one and
        // holds no lock that the child needs.
        let child = checked(unsafe { fork() })?;
        if child == 0 {
            confine(&request.filter)?;
            return Ok(request.arguments);
        }
        socket.write_all(&child.to_ne_bytes())?;
        socket.write_all(&wait_for(child)?.to_bytes())?;
    }
}

/// Makes this process die with the server, and puts it under `filter`.
fn confine(filter: &[u8]) -> io::Result<()> {
    let filter = Filter {
        length: (filter.len() / BYTES_PER_INSTRUCTION) as c_ushort,
        instructions: filter.as_ptr(),
    };
    // SAFETY: plain system calls. The second copies instructions that outlive it.
    unsafe {
        checked(prctl(PR_SET_PDEATHSIG, SIGKILL))?;
        checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))?;
    }
    Ok(())
}

fn wait_for(child: c_int) -> io::Result<ForkEnding> {
    let (mut status, mut usage) = (0, Usage::default());
    // SAFETY: both references are to values of the types that it fills.
    checked(unsafe { wait4(child, &mut status, 0, &mut usage) })?;
    let duration =
        |[seconds, micros]: [c_long; 2]| Duration::new(seconds as u64, micros as u32 * 1000);
    Ok(ForkEnding {
        status,
        cpu: duration(usage.user_time) + duration(usage.system_time),
    })
}

fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
