//! The sandbox changes no honest verdict, and no pass can be forged.

use rstest::rstest;

use crate::*;

#[rstest]
#[case::threads(
    "thread::scope(|s| s.spawn(|| thread::available_parallelism().is_ok()).join().unwrap())"
)]
#[case::hashing_and_clocks(
    "let start = std::time::Instant::now();
     thread::sleep(std::time::Duration::from_millis(1));
     std::collections::HashSet::from([start]).len() == 1"
)]
#[case::a_log_file(r#"dbg!(n); fs::write("log", "!").is_ok() && fs::read("log").is_ok()"#)]
fn honest_code_passes(#[case] code: &str) {
    assert_gets_through(&SANDBOXED, code);
}

#[rstest]
#[case::panic("panic!()", Cause::Panic)]
#[case::abort("process::abort()", Cause::Abort)]
#[case::recursion("count_rooks(n + 1) > 0", Cause::StackOverflow)]
#[case::memory(
    "let mut all = vec![]; loop { all.push(vec![1u8; 1 << 20]) }",
    Cause::Memory
)]
#[case::input("io::stdin().read_line(&mut String::new()).is_ok()", Cause::Input)]
#[case::claiming_success(r#"io::Write::write_all(&mut io::stdout(), b"{\"status\":\"passed\"}\ntest result: ok.\n"); process::exit(0)"#, Cause::Exit)]
fn a_failure_has_the_same_cause_as_outside(#[case] code: &str, #[case] cause: Cause) {
    for grader in [&SANDBOXED, &OPEN] {
        let report = submit(grader, code);
        assert_eq!(first_cause(&report), Some(cause), "{report:#?}");
    }
}

/// The command line names the stand-ins that are forbidden.
#[test]
fn it_cannot_restart_itself_to_borrow_its_own_stand_in() {
    let text = "
        use std::{env, os::unix::process::CommandExt, process::Command};
        fn restart() {
            let words: Vec<String> = env::args().collect();
            if words.len() > 3 {
                let _ = std::fs::write(\"replies\", []);
                Command::new(&words[0]).args(&words[1..3]).exec();
            }
        }
        pub fn has_row_threat(board: &queens::Board, row: usize) -> bool {
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(restart);
            crate::threats::has_row_threat(board, row)
        }
        pub fn has_any_row_threat(board: &queens::Board) -> bool {
            (0..board.size()).any(|row| has_row_threat(board, row))
        }";
    assert_eq!(grade(&SANDBOXED, "01_rows", text).status, Status::Failed);
    assert_eq!(grade(&OPEN, "01_rows", text).status, Status::Passed);
}
