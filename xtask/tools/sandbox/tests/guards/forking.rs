//! A fork server may start processes, so no code of a submission may run in one.

use libc::*;
use rstest::rstest;

use crate::*;

const IS_FORKED: &str = r#"env::args().any(|word| word == "--fork-server")"#;

/// A server that fails changes no verdict, so no other test would notice.
#[test]
fn plain_code_is_forked_and_code_that_could_reach_the_server_is_spawned() {
    for grader in [&SANDBOXED, &OPEN] {
        assert_gets_through(grader, IS_FORKED);
        assert_gets_through(grader, &format!("unsafe {{ !{IS_FORKED} }}"));
        let borrows_input = "let _ = std::os::fd::AsFd::as_fd(&std::io::stdin());";
        assert_gets_through(grader, &format!("{{ {borrows_input} !{IS_FORKED} }}"));
    }
}

#[rstest]
#[case::a_constructor(&format!(
    r#"extern "C" fn early() {{ unsafe {{ syscall({SYS_clone}, {SIGCHLD}i64, 0i64) }}; }}
    #[used] #[unsafe(link_section = ".init_array")] static EARLY: extern "C" fn() = early;"#
))]
#[case::assembly(
    r#"extern "C" fn early() { let _ = process::Command::new("true").spawn(); }
    mod early { std::arch::global_asm!(
        ".pushsection .init_array, \"aw\"", ".balign 8", ".quad {}", ".popsection", sym super::early
    ); }"#
)]
fn code_that_runs_before_main_cannot_start_a_process(#[case] items: &str) {
    let text = format!(
        "use std::process; {} {items}
         pub fn count_rooks(n: usize) -> u64 {{ (1..=n as u64).product() }}",
        declaration_for(items)
    );
    let report = grade(&SANDBOXED, "06_count_rooks", &text);
    assert_eq!(first_cause(&report), Some(Cause::Process), "{report:#?}");
}
