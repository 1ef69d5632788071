//! The launcher by itself.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rstest::rstest;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use testkit::Finished;

fn launcher(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens-sandbox"));
    command.args(arguments);
    command
}

#[test]
fn the_program_takes_the_launchers_place() {
    let mut shell = launcher(&["--", "/bin/sh", "-c", "echo $$"]);
    let child = shell.stdout(Stdio::piped()).spawn().unwrap();
    let id = format!("{}\n", child.id());
    assert_eq!(child.wait_with_output().unwrap().stdout, id.as_bytes());
}

#[rstest]
#[case::usr_src("/usr/src/course", 0)]
#[case::usr_local_src("/usr/local/src/course", 0)]
#[case::usr_share("/usr/share/course", 0)]
#[case::opt("/opt/course", 0)]
#[case::among_libraries("/usr/lib/course", 2)]
fn a_course_is_hidden_or_the_probe_refuses(#[case] course: &str, #[case] status: i32) {
    let probe = Finished::of(&mut launcher(&["--probe", "--hide", course]));
    assert_eq!(probe.status, status, "{probe:#?}");
    assert_eq!(probe.stderr.contains("Move it"), status != 0);
}

#[rstest]
#[case::probe(&["--probe"])]
#[case::run(&["--", "/bin/echo", "ran"])]
fn with_no_landlock_nothing_runs(#[case] arguments: &[&str]) {
    // This is how a container's own filter hides Landlock.
    let filter = SeccompFilter::new(
        BTreeMap::from([(libc::SYS_landlock_create_ruleset, vec![])]),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let hide = move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other);
    let mut command = launcher(arguments);
    // SAFETY: unless it fails, `hide` only makes system calls.
    let refused = Finished::of(unsafe { command.pre_exec(hide) });
    assert_eq!((refused.status, &*refused.stdout), (2, ""));
    assert!(refused.stderr.starts_with("Landlock is missing"));
}

#[test]
fn it_takes_on_the_supervisors_limits() {
    let limits = supervisor::ProcessLimits {
        role: supervisor::Role::Compiler,
        time: std::time::Duration::from_secs(3),
        time_without_progress: std::time::Duration::from_secs(3),
        memory: 1 << 30,
        reserved_memory: 2 << 30,
        kept_output: 100,
    };
    let script = "ulimit -t; ulimit -d; echo ${QUEENS_LIMITS-unset}";
    let shell = launcher(&["--compiler", "--", "/bin/sh", "-c", script]);
    let outcome = supervisor::run(
        shell,
        supervisor::Launcher::Own,
        limits,
        || 0,
        &Default::default(),
    )
    .unwrap();
    assert_eq!(outcome.output.head(), "11\n2097152\nunset\n");
}

#[test]
fn it_is_known_by_its_answer_and_not_by_its_name() {
    let identify = |program| {
        let mut probe = Command::new(program);
        probe
            .arg("--probe")
            .env(supervisor::Launcher::IDENTIFY, "1");
        Finished::of(&mut probe).stdout
    };
    assert_eq!(
        identify(env!("CARGO_BIN_EXE_queens-sandbox")).trim(),
        supervisor::Launcher::IDENTITY
    );
    assert_eq!(identify(env!("CARGO_BIN_EXE_queens-nobody")), "");
}
