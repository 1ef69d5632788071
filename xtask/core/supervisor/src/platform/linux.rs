//! Linux: usage from `/proc`, and a seccomp filter against starting processes.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::Usage;
use crate::limits::Role;

/// Empty on a processor that seccompiler does not know. Killing the group still works there.
static NO_PROCESSES: LazyLock<Vec<BpfProgram>> = LazyLock::new(|| filters().unwrap_or_default());

/// What the child does just before it becomes the program.
pub(super) fn confinement(role: Role) -> impl Fn() + Send + Sync {
    let filters = match role {
        Role::Student => NO_PROCESSES.as_slice(),
        Role::Compiler => &[],
    };
    move || {
        // SAFETY: a plain system call. The child now dies with us, however we die.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
        for filter in filters {
            let _ = seccompiler::apply_filter(filter);
        }
    }
}

fn filters() -> Result<Vec<BpfProgram>, BackendError> {
    let thread_bit = SeccompCmpOp::MaskedEq(libc::CLONE_THREAD as u64);
    let is_no_thread = SeccompCondition::new(0, SeccompCmpArgLen::Dword, thread_bit, 0)?;
    let forks = BTreeMap::from([
        (libc::SYS_clone, vec![SeccompRule::new(vec![is_no_thread])?]),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_fork, vec![]),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_vfork, vec![]),
    ]);
    // A filter cannot see the flags of `clone3`. Told that it is missing, libc uses `clone`.
    let clone3 = BTreeMap::from([(libc::SYS_clone3, vec![])]);
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    [(forks, SeccompAction::KillProcess), (clone3, missing)]
        .into_iter()
        .map(|(calls, action)| {
            SeccompFilter::new(calls, SeccompAction::Allow, action, processor)?.try_into()
        })
        .collect()
}

pub(super) fn usage(process: libc::pid_t) -> Option<Usage> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    // Numbered as in proc_pid_stat(5).
    let number = |field| stat_field(&stat, field)?.parse::<u64>().ok();
    // SAFETY: `sysconf` only reads a constant.
    let constant = |name| unsafe { libc::sysconf(name) } as u64;
    let ticks = number(14)? + number(15)?;
    let mut threads = fs::read_dir(format!("/proc/{process}/task"))
        .ok()?
        .flatten();
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / constant(libc::_SC_CLK_TCK)),
        memory: number(24)? * constant(libc::_SC_PAGESIZE),
        // Waiting for a slow disk (D) is the machine's doing, not the program's.
        is_running: threads.any(|thread| {
            let stat = fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
            matches!(stat_field(&stat, 3), Some("R" | "D"))
        }),
    })
}

/// The peak memory of a process that has ended, from its `ru_maxrss`.
///
/// Linux starts that figure at the peak of the parent. So it is the child's own only if it is
/// above ours, which is far below any usual limit.
pub(super) fn peak_memory(max_rss_kilobytes: u64) -> u64 {
    if own_peak_kilobytes().is_some_and(|own| max_rss_kilobytes > own) {
        max_rss_kilobytes << 10
    } else {
        0
    }
}

fn own_peak_kilobytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Field 2 is the program's name in brackets, and may itself hold spaces.
fn stat_field(stat: &str, field: usize) -> Option<&str> {
    stat.rsplit_once(") ")?.1.split(' ').nth(field - 3)
}
