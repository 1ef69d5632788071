//! `watch`, used as a student would: in a real pseudo-terminal, and with none.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use testkit::Checkout;
use testkit::terminal::{Signal, Terminal, key};

use crate::TUTOR;

const ROWS: &str = "exercises/01_rows.rs";

/// A course of three exercises, where an endless loop outlasts any test.
fn short_course() -> Checkout {
    let checkout = Checkout::fresh();
    let settings = "version = 1\nassigned = ['1', '2', '3']\n[points]";
    checkout.write("xtask/course/settings.toml", settings);
    checkout.set_limit("seconds", 600);
    checkout
}

fn watch(checkout: &Checkout, words: &[&str]) -> Terminal {
    Terminal::spawn(checkout.command(TUTOR).arg("watch").args(words), 30, 80)
}

#[track_caller]
fn assert_ends_well(terminal: &mut Terminal) {
    assert!(terminal.wait_for_exit().success());
    assert!(terminal.is_restored());
}

/// Starts an endless loop in exercise 1, which writes its process id to `running`.
fn start_endless_loop(checkout: &Checkout) {
    let mark = checkout.path("running");
    let body = format!(
        "std::fs::write({mark:?}, std::process::id().to_string()).unwrap();
         loop {{ std::thread::sleep(std::time::Duration::from_millis(5)) }}"
    );
    checkout.write(ROWS, checkout.read("xtask/course/stubs/01_rows.rs"));
    checkout.fill("01_rows", &body);
    for _ in 0..12_000 {
        match fs::read_to_string(&mark) {
            Ok(id) if !id.is_empty() => return,
            _ => std::thread::sleep(std::time::Duration::from_millis(10)),
        }
    }
    panic!("the loop never started");
}

#[test]
fn from_stub_to_wrong_answer_to_endless_loop_to_fix_to_next_exercise() {
    let checkout = short_course();
    let mut terminal = watch(&checkout, &[]);
    terminal.wait_for("01_rows is to do");
    terminal.wait_for("0 of 3 passed");

    checkout.fill("01_rows", "false");
    terminal.wait_for("returned false");

    start_endless_loop(&checkout);
    terminal.wait_for("Grading exercises/01_rows.rs");

    checkout.solve("01_rows");
    let screen = terminal.wait_for("02_columns is to do");
    assert!(screen.contains("01_rows passed"), "{screen}");
    assert!(screen.contains("solutions/01_rows.rs"), "{screen}");
    terminal.wait_for("1 of 3 passed");

    terminal.send("q");
    assert_ends_well(&mut terminal);
}

#[test]
fn keys_give_hints_and_a_list_to_jump_from() {
    let checkout = short_course();
    let mut terminal = watch(&checkout, &[]);
    terminal.send("h");
    assert!(!terminal.wait_for("Hint 1 of 3").contains("Hint 2"));
    terminal.send("h");
    terminal.wait_for("Hint 2 of 3");
    terminal.send(&["l", key::DOWN, key::DOWN, key::ENTER].concat());
    terminal.wait_for("03_diagonals is to do");
    terminal.send("n");
    terminal.wait_for("04_antidiagonals is to do");
    terminal.send(key::CTRL_C);
    assert_ends_well(&mut terminal);
}

#[test]
fn a_trace_that_cannot_be_made_does_not_end_it() {
    let checkout = short_course();
    let mut terminal = watch(&checkout, &[]);
    terminal.wait_for("01_rows is to do");
    fs::remove_file(checkout.path("tests/01_rows.rs")).unwrap();
    terminal.send("t");
    terminal.wait_for("Press r to try again");
    terminal.send("q");
    assert_ends_well(&mut terminal);
}

#[test]
fn running_again_grades_with_no_save() {
    let checkout = short_course();
    let tests = checkout.read("tests/01_rows.rs");
    fs::remove_file(checkout.path("tests/01_rows.rs")).unwrap();
    let mut terminal = watch(&checkout, &[]);
    terminal.wait_for("Press r to try again");
    checkout.write("tests/01_rows.rs", tests);
    terminal.send("r");
    terminal.wait_for("01_rows is to do");
}

#[test]
fn saves_by_rename_are_seen_with_events_and_without() {
    for words in [&[][..], &["--poll"]] {
        let checkout = short_course();
        let mut terminal = watch(&checkout, words);
        terminal.wait_for("01_rows is to do");
        for id in ["02_columns", "01_rows"] {
            let draft = "exercises/.draft";
            checkout.write(draft, checkout.read(&format!("solutions/{id}.rs")));
            let file = checkout.path(&format!("exercises/{id}.rs"));
            fs::rename(checkout.path(draft), file).unwrap();
            terminal.wait_for(&format!("{id} passed"));
        }
        fs::remove_file(checkout.path("exercises/03_diagonals.rs")).unwrap();
        terminal.wait_for("03_diagonals.rs is missing");
    }
}

#[test]
fn a_save_of_helpers_grades_the_exercise_that_uses_them() {
    let checkout = short_course();
    checkout.fill("01_rows", "crate::helpers::answer()");
    let mut terminal = watch(&checkout, &[]);
    terminal.wait_for("does not compile");
    checkout.write("exercises/helpers.rs", "pub fn answer() -> bool { true }");
    terminal.wait_for("returned true");
}

#[test]
fn a_small_window_scrolls() {
    let checkout = short_course();
    checkout.fill("01_rows", "false");
    let mut terminal = watch(&checkout, &[]);
    terminal.wait_for("returned false");
    terminal.resize(8, 50);
    terminal.wait_until("a redrawn footer", |screen| {
        screen.contains("more below") && screen.contains("q quit")
    });
    terminal.send(&key::DOWN.repeat(60));
    terminal.wait_for("next: Fix");
}

#[test]
fn clippy_speaks_after_a_pass() {
    let clippy = std::process::Command::new("clippy-driver")
        .arg("-V")
        .output();
    if !clippy.is_ok_and(|output| output.status.success()) {
        return eprintln!("skipped: clippy is not installed");
    }
    let checkout = short_course();
    let mut terminal = watch(&checkout, &[]);
    terminal.wait_for("01_rows is to do");
    let wordy = "\npub fn one() -> u8 { return 1; }";
    checkout.write(ROWS, checkout.read("solutions/01_rows.rs") + wordy);
    assert!(terminal.wait_for("Clippy has").contains("01_rows passed"));
}

#[test]
fn the_editor_gets_the_failing_line_and_the_keyboard() {
    let checkout = short_course();
    checkout.fill("01_rows", "panic!()");
    checkout.write(
        "editor.sh",
        "echo \"opened $1 $2\"; read typed; echo $typed > typed",
    );
    let mut command = checkout.command(TUTOR);
    command.arg("watch").env("TERM_PROGRAM", "");
    let mut terminal = Terminal::spawn(command.env("VISUAL", "sh editor.sh"), 24, 80);
    terminal.wait_for("01_rows failed");
    terminal.send("e");
    let source = checkout.read(ROWS);
    let index = source.lines().position(|line| line.contains("panic!"));
    terminal.wait_for(&format!("opened +{} {ROWS}", index.unwrap() + 1));
    terminal.send("quietly\r");
    terminal.wait_for("run again");
    assert_eq!(checkout.read("typed"), "quietly\n");
    terminal.send("q");
    assert_ends_well(&mut terminal);
}

#[test]
fn a_signal_restores_the_terminal_and_stops_the_students_code() {
    let checkout = short_course();
    let mut terminal = watch(&checkout, &[]);
    terminal.wait_for("01_rows is to do");
    start_endless_loop(&checkout);
    // Slow code is started once more, optimised. That run would last.
    let first = checkout.read("running");
    terminal.wait_until("the second run", |_| {
        let id = checkout.read("running");
        !id.is_empty() && id != first
    });
    terminal.signal(Signal::SIGTERM);
    assert_ends_well(&mut terminal);
    let mut probe = std::process::Command::new("sh");
    probe.args(["-c", &format!("kill -0 {}", checkout.read("running"))]);
    assert!(!probe.output().unwrap().status.success());
}

#[test]
fn with_no_terminal_it_logs_and_reads_lines() {
    let checkout = short_course();
    let mut command = checkout.command(TUTOR);
    command.args(["watch", "2"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut typing = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut wait_for = |text: &str| {
        let mut lines = lines.by_ref().map(Result::unwrap);
        let is_found = lines.any(|line| {
            assert!(!line.contains('\x1b'), "{line:?}");
            line.contains(text)
        });
        assert!(is_found, "never saw {text}");
    };
    wait_for("02_columns is to do");
    checkout.solve("02_columns");
    wait_for("02_columns passed");
    wait_for("03_diagonals is to do");
    writeln!(typing, "1\nh").unwrap();
    wait_for("Hint 1 of 3 for has_row_threat");
    writeln!(typing, "q").unwrap();
    assert!(child.wait().unwrap().success());
}
