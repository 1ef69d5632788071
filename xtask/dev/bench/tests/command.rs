//! The benchmarks themselves are no tests. Their command line is.

use std::process::Command;

use testkit::Finished;

#[test]
fn a_benchmark_that_cannot_run_exits_with_2() {
    let outside = tempfile::tempdir().unwrap();
    for (name, reason) in [
        ("class", "not inside the course"),
        ("speed", "no benchmark `speed`"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queens-bench"));
        command.args(["bench", name]).current_dir(&outside);
        Finished::of(&mut command).assert_refused(reason);
    }
}
