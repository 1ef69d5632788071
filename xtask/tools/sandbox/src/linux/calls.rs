//! Which system calls exist: a seccomp filter.
//!
//! It lists what is allowed, so a call that a later kernel adds is refused. Left out on
//! purpose are sockets, `io_uring`, `ptrace`, shared memory and keys; changing a file's
//! owner, times or attributes; and changing a process's group, limits or priority.

use std::collections::BTreeMap;
use std::{env, process};

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use supervisor::Role;

use super::exec::Ticket;

#[rustfmt::skip]
const FOR_ALL: &[c_long] = &[
    // Files that are open already
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup3, SYS_fstat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_getdents64,
    SYS_ppoll,
    // Pipes. With no `connect` and no `sendto`, a pair of sockets is no more than that.
    SYS_pipe2, SYS_socketpair, SYS_recvfrom,
    // Paths: these change nothing, or Landlock guards them
    SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_unlinkat, SYS_renameat2,
    // Memory
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect,
    // Threads
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_exit, SYS_exit_group,
    // Receiving signals
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    // Time, chance, and who it is
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_getrusage, SYS_getrandom, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid,
    SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname,
];

/// A student gets no folders: a deep enough nest of them could not be deleted.
#[rustfmt::skip]
const FOR_COMPILER: &[c_long] = &[
    SYS_clone, SYS_execve, SYS_wait4, SYS_waitid, SYS_mkdirat, SYS_fchmod, SYS_fchmodat,
    SYS_umask, SYS_fallocate, SYS_fstatfs, SYS_mmap, SYS_madvise, SYS_sysinfo,
];

/// Older calls that x86-64 still uses for the same jobs, for all and for the compiler.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: [&[c_long]; 2] = [
    &[
        SYS_access, SYS_arch_prctl, SYS_dup2, SYS_lstat, SYS_pipe, SYS_poll, SYS_readlink,
        SYS_rename, SYS_renameat, SYS_stat, SYS_time, SYS_unlink,
    ],
    &[SYS_chmod, SYS_fork, SYS_mkdir, SYS_rmdir, SYS_vfork],
];
/// `renameat`, which the libc crate does not name on every such target.
#[cfg(target_arch = "aarch64")]
const OLDER: [&[c_long]; 2] = [&[38], &[]];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const OLDER: [&[c_long]; 2] = [&[], &[]];

/// Leaves this process, and all that it starts, only the calls of its role.
pub fn restrict(role: Role, ticket: Ticket) -> Result<()> {
    let mut allowed = with_some_arguments(ticket)?;
    let free: &[&[c_long]] = match role {
        Role::Student => &[FOR_ALL, OLDER[0]],
        Role::Compiler => &[FOR_ALL, OLDER[0], FOR_COMPILER, OLDER[1]],
    };
    allowed.extend(free.concat().into_iter().map(|call| (call, Vec::new())));
    // Told that a call is missing, libc falls back on an older one.
    let missing = SeccompAction::Errno(ENOSYS as u32);
    let processor = env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(allowed, missing, SeccompAction::Allow, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// Each of these calls is allowed if any one of its rules holds.
fn with_some_arguments(ticket: Ticket) -> Result<BTreeMap<c_long, Vec<SeccompRule>>> {
    let itself = [process::id() as c_int];
    // The others set locks, or name a process to be sent signals.
    let descriptor_flags = [F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC];
    // The others include changing the attributes of a file that is open only for reading.
    let harmless = [TCGETS, FIONREAD, FIONBIO, FIOCLEX].map(|request| request as c_int);
    Ok(BTreeMap::from([
        (SYS_execve, vec![word_is(Ticket::ARGUMENT, ticket.0)?]),
        (SYS_clone, vec![bits_are(0, CLONE_THREAD, CLONE_THREAD)?]),
        (SYS_kill, one_of(0, &itself)?),
        (SYS_tgkill, one_of(0, &itself)?),
        (SYS_fcntl, one_of(1, &descriptor_flags)?),
        (SYS_ioctl, one_of(1, &harmless)?),
        // Limits may be read, but not set.
        (SYS_prlimit64, vec![word_is(2, 0)?]),
        // Such memory would not count against the kernel's limit.
        (SYS_mmap, vec![bits_are(3, MAP_SHARED | MAP_GROWSDOWN, 0)?]),
        (SYS_madvise, one_of(2, &[MADV_DONTNEED, MADV_FREE])?),
        (SYS_openat, truncating_only_to_write(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, truncating_only_to_write(1)?),
    ]))
}

/// Linux empties a file that is opened with `O_TRUNC`, even just for reading.
fn truncating_only_to_write(flags: u8) -> Result<Vec<SeccompRule>> {
    Ok(vec![
        bits_are(flags, O_TRUNC, 0)?,
        bits_are(flags, O_ACCMODE, O_WRONLY)?,
        bits_are(flags, O_ACCMODE, O_RDWR)?,
    ])
}

fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>> {
    let rule = |&value| bits_are(argument, !0, value);
    values.iter().map(rule).collect()
}

fn bits_are(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule> {
    let masked = SeccompCmpOp::MaskedEq(mask.cast_unsigned().into());
    let value = value.cast_unsigned().into();
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, masked, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn word_is(argument: u8, value: u64) -> Result<SeccompRule> {
    let (length, equal) = (SeccompCmpArgLen::Qword, SeccompCmpOp::Eq);
    let condition = SeccompCondition::new(argument, length, equal, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}
