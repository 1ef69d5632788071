//! Code that does not simply return gets its own cause, in plain words.

use insta::assert_snapshot;
use rstest::rstest;
use testkit::Checkout;

use crate::{main_failure, report};

#[rstest]
#[case("endless_loop", "timeout", "loop {}")]
#[case("sleep", "timeout", "std::thread::sleep(std::time::Duration::MAX)")]
#[case("printing_loop", "output", r#"loop { println!("still here") }"#)]
#[case("endless_recursion", "stack_overflow", "count_rooks(n)")]
#[case(
    "runaway_allocation",
    "memory",
    "let mut all = vec![]; loop { all.push(vec![1u8; 1 << 20]) }"
)]
#[case(
    "huge_allocation",
    "memory",
    "std::hint::black_box(vec![1u8; 1 << 46])"
)]
#[case("panic", "panic", r#"panic!("oh \x1b[2Jno")"#)]
#[case("exit", "exit", "std::process::exit(0)")]
#[case("abort", "abort", "std::process::abort()")]
#[case(
    "standard_input",
    "input",
    "std::io::stdin().read_line(&mut String::new())"
)]
#[cfg_attr(not(target_os = "macos"), case("child_process", "process", CHILD))]
fn gets_its_own_cause(#[case] name: &str, #[case] cause: &str, #[case] statement: &str) {
    let checkout = Checkout::fresh().impatient();
    // But for the statement, the answer is right.
    let body = format!("if n == 3 {{ let _ = {{ {statement} }}; }} (1..=n as u64).product()");
    let report = report(checkout.fill("06_count_rooks", &body), "6");
    let failure = main_failure(&report);
    assert_eq!(
        (&report["status"], &failure["cause"]),
        (&"failed".into(), &cause.into())
    );
    assert!(failure["output"].as_str().unwrap_or_default().len() < 5000);
    assert_snapshot!(name, failure["message"].as_str().unwrap());
}

#[cfg(not(target_os = "macos"))]
const CHILD: &str = "std::process::Command::new(std::env::current_exe().unwrap()).output()";

/// It is gone again at once, so that a sample would often miss it.
#[rstest]
#[case::below_the_limit(100, "passed")]
#[case::just_above_it(130, "failed")]
fn a_short_peak_of_memory_counts(#[case] megabytes: usize, #[case] status: &str) {
    let checkout = Checkout::fresh();
    let body = format!(
        "if n == 8 {{ std::hint::black_box(vec![1u8; {megabytes} << 20]); }} (1..=n as u64).product()"
    );
    assert_eq!(
        report(checkout.fill("06_count_rooks", &body), "6")["status"],
        status
    );
}

#[cfg(unix)]
#[rstest]
#[case::an_untouched_table("std::hint::black_box(vec![0u8; 1 << 30]);")]
#[case::many_threads(
    "let all = std::sync::Barrier::new(400);
    std::thread::scope(|scope| for _ in 0..400 { scope.spawn(|| all.wait()); });"
)]
fn memory_that_is_only_reserved_does_not_count(#[case] statement: &str) {
    let checkout = Checkout::fresh();
    let body = format!("if n == 8 {{ {statement} }} (1..=n as u64).product()");
    assert_eq!(
        report(checkout.fill("06_count_rooks", &body), "6")["status"],
        "passed"
    );
}

/// The grader cannot stop a test while it is suspended itself.
#[cfg(target_os = "linux")]
#[test]
fn the_kernel_refuses_memory_far_above_the_limit() {
    let checkout = Checkout::fresh();
    let body =
        "assert!(Vec::<u8>::new().try_reserve(400 << 20).is_err()); (1..=n as u64).product()";
    assert_eq!(
        report(checkout.fill("06_count_rooks", body), "6")["status"],
        "passed"
    );
}

#[rstest]
#[case::a_small_call(3, "after 1.2 s")]
#[case::the_largest_call(8, "after 3 s")]
fn only_the_largest_call_gets_the_whole_time(#[case] size: usize, #[case] words: &str) {
    let checkout = Checkout::fresh();
    let body = format!("if n == {size} {{ std::thread::park() }} (1..=n as u64).product()");
    checkout
        .set_limit("seconds", 3)
        .fill("06_count_rooks", &body);
    crate::xtask(&checkout, "check 6").assert_says(1, words);
}

#[test]
fn a_loop_that_ends_in_an_overflow_is_waited_for_once() {
    let checkout = Checkout::fresh();
    let body = "let mut count = 0_i32; loop { count += std::hint::black_box(1) }";
    let report = report(checkout.fill("08_count_queens", body), "8");
    let tests = report["tests"].as_array().unwrap();
    assert!(tests[1..].iter().all(|test| test["status"] == "blocked"));
}

#[test]
fn a_hang_is_waited_for_once() {
    let checkout = Checkout::fresh().impatient();
    let report = report(checkout.fill("08_count_queens", "loop {}"), "8");
    let tests = report["tests"].as_array().unwrap();
    assert_eq!(tests[0]["cause"], "timeout");
    assert!(tests[1..].iter().all(|test| test["status"] == "blocked"));
}

#[cfg(target_os = "linux")]
#[rstest]
fn nothing_outlives_a_runner_that_is_stopped(#[values("-INT", "-KILL")] signal: &str) {
    use std::time::Duration;
    use std::{fs, process, thread};

    let checkout = Checkout::fresh();
    let note = checkout.path("process-id");
    let body =
        format!("std::fs::write({note:?}, std::process::id().to_string()).unwrap(); loop {{}}");
    let mut runner = crate::command(checkout.fill("06_count_rooks", &body), "check 6")
        .spawn()
        .unwrap();
    let within_a_minute = |holds: &dyn Fn() -> bool| {
        (0..6000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            holds()
        })
    };
    let is_running = || {
        let id = fs::read_to_string(&note).unwrap_or_default();
        fs::read_to_string(format!("/proc/{id}/status")).is_ok_and(|s| !s.contains("zombie"))
    };
    assert!(within_a_minute(&is_running));
    let kill = process::Command::new("sh")
        .arg("-c")
        .arg(format!("kill {signal} {}", runner.id()))
        .status();
    assert!(kill.unwrap().success() && !runner.wait().unwrap().success());
    assert!((0..200).any(|_| {
        thread::sleep(Duration::from_millis(10));
        !is_running()
    }));
}
