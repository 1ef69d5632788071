//! Process groups, on Linux and macOS.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::sync::Once;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;
use std::{io, mem};

use super::{Usage, restraint, system};
use crate::{Ending, Limits, Role};

/// The groups to kill on Ctrl-C. A signal handler may not take a lock.
static LIVE: [AtomicI32; 512] = [const { AtomicI32::new(0) }; 512];

pub(crate) struct Group {
    leader: libc::pid_t,
    role: Role,
    ended: Option<(Ending, Duration)>,
}

impl Group {
    pub(crate) fn spawn(mut command: Command, limits: Limits) -> io::Result<Group> {
        kill_groups_on_signals();
        restraint::impose(command.process_group(0), limits);
        let leader = command.spawn()?.id() as libc::pid_t;
        replace_live(0, leader);
        Ok(Group {
            leader,
            role: limits.role,
            ended: None,
        })
    }

    pub(crate) fn usage(&mut self) -> Usage {
        system::usage(self.leader).unwrap_or_default()
    }

    pub(crate) fn has_exited(&mut self) -> io::Result<bool> {
        self.reap(libc::WNOHANG)?;
        Ok(self.ended.is_some())
    }

    /// Kills whatever is left, and gives the leader's ending and processor time.
    pub(crate) fn finish(mut self) -> io::Result<(Ending, Duration)> {
        let had_members = kill_group(self.leader);
        let left_children = had_members && self.ended.is_some() && self.role == Role::Student;
        loop {
            match self.ended {
                Some((_, cpu)) if left_children => return Ok((Ending::Spawned, cpu)),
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
        if reaped == self.leader {
            let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
            self.ended = Some((ending(status), cpu));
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
        replace_live(self.leader, 0);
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
        _ => Ending::Crashed,
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

fn replace_live(old: libc::pid_t, new: libc::pid_t) {
    LIVE.iter()
        .find(|slot| slot.compare_exchange(old, new, SeqCst, SeqCst).is_ok());
}

fn kill_group(leader: libc::pid_t) -> bool {
    // SAFETY: a plain system call, on a group that we made.
    unsafe { libc::kill(-leader, libc::SIGKILL) == 0 }
}

/// A group of its own does not get the terminal's Ctrl-C, so we pass it on.
fn kill_groups_on_signals() {
    extern "C" fn on_signal(signal: libc::c_int) {
        for leader in LIVE
            .iter()
            .map(|slot| slot.load(SeqCst))
            .filter(|&id| id != 0)
        {
            kill_group(leader);
        }
        // SAFETY: both calls are allowed in a signal handler.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: `current` is a valid `sigaction`, and the handler is signal-safe.
            unsafe {
                let mut current: libc::sigaction = mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut current);
                // A program with a handler of its own cancels its runs itself.
                if current.sa_sigaction == libc::SIG_DFL {
                    libc::signal(signal, on_signal as *const () as libc::sighandler_t);
                }
            }
        }
    });
}

/// Lets `command` take this process's place, with its terminal and its signals.
pub fn hand_over(mut command: Command) -> io::Result<ExitCode> {
    Err(command.exec())
}
