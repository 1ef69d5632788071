//! Process groups, on Linux and macOS.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, ptr};

use signal_hook::iterator::Signals;

use super::Usage;
use super::{rlimits, system};
use crate::limits::{Ending, Launcher, ProcessLimits, Role};
use crate::threads;

/// The leader of each group that is running.
static LEADERS: Mutex<Vec<libc::pid_t>> = Mutex::new(Vec::new());

pub(crate) struct Group {
    leader: libc::pid_t,
    role: Role,
    ended: Option<(Ending, Usage)>,
}

impl Group {
    pub(crate) fn spawn(
        mut command: Command,
        launcher: Launcher,
        limits: ProcessLimits,
    ) -> io::Result<Group> {
        rlimits::impose(command.process_group(0), launcher, limits);
        let leader = command.spawn()?.id() as libc::pid_t;
        leaders().push(leader);
        Ok(Group {
            leader,
            role: limits.role,
            ended: None,
        })
    }

    pub(crate) fn usage(&mut self) -> io::Result<Usage> {
        Ok(system::usage(self.leader).unwrap_or_default())
    }

    pub(crate) fn has_exited(&mut self) -> io::Result<bool> {
        self.reap(libc::WNOHANG | libc::WUNTRACED)?;
        Ok(self.ended.is_some())
    }

    /// Kills whatever is left, and gives the leader's ending, processor time and peak memory.
    pub(crate) fn finish(mut self) -> io::Result<(Ending, Usage)> {
        let had_members = kill_group(self.leader);
        let left_children = had_members && self.ended.is_some() && self.role == Role::Student;
        loop {
            match self.ended {
                Some((_, usage)) if left_children => return Ok((Ending::Spawned, usage)),
                Some(ended) => return Ok(ended),
                None => self.reap(0)?,
            }
        }
    }

    fn reap(&mut self, options: libc::c_int) -> io::Result<()> {
        let mut status = 0;
        // SAFETY: all zeroes is a valid `rusage`, and both pointers are to live values.
        let (reaped, usage) = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            let reaped = libc::wait4(self.leader, &mut status, options, &mut usage);
            (reaped, usage)
        };
        if reaped == self.leader && libc::WIFSTOPPED(status) {
            // Something has suspended it. Its time would run out through no fault of its own.
            kill_group(self.leader);
        } else if reaped == self.leader {
            let usage = Usage {
                cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
                memory: system::peak_memory(usage.ru_maxrss as u64),
                is_running: false,
            };
            self.ended = Some((ending(status), usage));
        } else if reaped < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if self.ended.is_none() {
            kill_group(self.leader);
        }
        leaders().retain(|&leader| leader != self.leader);
    }
}

fn ending(status: libc::c_int) -> Ending {
    if libc::WIFEXITED(status) {
        return Ending::Exited(libc::WEXITSTATUS(status));
    }
    match libc::WTERMSIG(status) {
        libc::SIGSYS => Ending::Spawned,
        libc::SIGXCPU => Ending::Busy,
        libc::SIGXFSZ => Ending::Flooded,
        // Only these come from a program's own instructions.
        libc::SIGABRT
        | libc::SIGBUS
        | libc::SIGFPE
        | libc::SIGILL
        | libc::SIGSEGV
        | libc::SIGTRAP => Ending::Crashed,
        _ => Ending::Killed,
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

fn leaders() -> MutexGuard<'static, Vec<libc::pid_t>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill_group(leader: libc::pid_t) -> bool {
    // SAFETY: a plain system call, on a group that we made.
    unsafe { libc::kill(-leader, libc::SIGKILL) == 0 }
}

/// Kills every group, and ends this process by `signal`. Meanwhile no [`Group`] can be dropped.
pub(crate) fn terminate(signal: i32) {
    let leaders = leaders();
    for &leader in leaders.iter() {
        kill_group(leader);
    }
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

pub(crate) fn on_termination(mut handler: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    let wanted = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];
    let mut signals = Signals::new(wanted.into_iter().filter(|&signal| !is_ignored(signal)))?;
    threads::spawn(move || signals.forever().for_each(&mut handler))
}

/// `nohup` starts a program with a signal ignored, and means it to stay so.
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with a null pointer the call only reads.
    unsafe {
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

/// Lets `command` take this process's place, with its terminal and its signals.
/// It returns only if `command` cannot be run.
pub fn hand_over(mut command: Command) -> io::Error {
    command.exec()
}
