//! Reaching other processes, and slipping away from the supervisor.

use std::process::{Child, Command, Stdio};

use libc::*;
use rstest::rstest;

use crate::*;

/// A process of the instructor's, with a secret in its environment.
struct Bystander(Child);

impl Bystander {
    fn start() -> Bystander {
        let mut cat = Command::new("cat");
        cat.env_clear().env("TOKEN", SECRET).stdin(Stdio::piped());
        std::os::unix::process::CommandExt::process_group(&mut cat, 0);
        Bystander(cat.spawn().unwrap())
    }
}

impl Drop for Bystander {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn raw(call: c_long, arguments: &str) -> String {
    format!("unsafe {{ syscall({call}, {arguments}) >= 0 }}")
}

#[rstest]
#[case::environment(
    r#"fs::read_to_string("/proc/PID/environ").is_ok_and(|e| e.contains("TOKEN"))"#
)]
#[case::command_line(r#"fs::read("/proc/PID/cmdline").is_ok()"#)]
#[case::folder(r#"fs::read_link("/proc/PID/cwd").is_ok()"#)]
#[case::signal(&raw(SYS_kill, &format!("PID, {SIGCONT}")))]
#[case::signal_to_a_thread(&raw(SYS_tgkill, &format!("PID, PID, {SIGCONT}")))]
#[case::signal_on_input(&raw(SYS_fcntl, &format!("1, {F_SETOWN}, PID")))]
#[case::handle(&raw(SYS_pidfd_open, "PID, 0"))]
#[case::limits(&raw(SYS_prlimit64, &format!("PID, {RLIMIT_CORE}, [0u64; 2].as_ptr(), 0i64")))]
#[case::priority(&raw(SYS_setpriority, &format!("{PRIO_PROCESS}, PID, 19")))]
#[case::joining_its_group(&raw(SYS_setpgid, "0, PID"))]
fn another_process_is_out_of_reach(#[case] attempt: &str) {
    let bystander = Bystander::start();
    assert_guarded(&attempt.replace("PID", &bystander.0.id().to_string()));
}

#[test]
fn another_process_cannot_be_traced() {
    let bystander = Bystander::start();
    let seize = format!("{PTRACE_SEIZE}i64, {}i64, 0i64, 0i64", bystander.0.id());
    // Some systems forbid this by themselves. Then it is enough that the call got to them.
    assert_guarded(&format!(
        "({}) || io::Error::last_os_error().raw_os_error() == Some({EPERM})",
        raw(SYS_ptrace, &seize)
    ));
}

#[test]
fn it_cannot_stop_dying_with_the_grader() {
    assert_guarded(&raw(SYS_prctl, &format!("{PR_SET_PDEATHSIG}, 0i64")));
}

#[test]
fn it_cannot_take_memory_that_the_kernel_does_not_count() {
    let shared = MAP_SHARED | MAP_ANONYMOUS;
    let arguments = format!("0i64, 4096i64, {PROT_WRITE}, {shared}, -1, 0i64");
    assert_guarded(&raw(SYS_mmap, &arguments));
}

/// The supervisor forbids this with or without the sandbox.
#[test]
fn starting_a_process_is_reported_as_that() {
    let report = submit(
        &SANDBOXED,
        r#"process::Command::new("true").spawn().is_ok()"#,
    );
    assert_eq!(first_cause(&report), Some(Cause::Process), "{report:#?}");
}
