#![cfg(unix)]

use testkit::terminal::Terminal;

use super::*;

/// The test runs itself again in a terminal, with this set, to do the panicking.
const INNER_RUN: &str = "QUEENS_TEST_PANIC";

#[test]
fn a_panic_on_any_thread_restores_the_terminal() {
    if env::var_os(INNER_RUN).is_some() {
        let screen = Screen::open().unwrap();
        screen.capture_mouse().unwrap();
        let _ = thread::spawn(|| panic!("a deliberate fault")).join();
        return;
    }
    let mut command = process::Command::new(env::current_exe().unwrap());
    command.args(["a_panic_on_any_thread", "--nocapture"]);
    command.env(INNER_RUN, "1").env("RUST_BACKTRACE", "0");
    let mut terminal = Terminal::spawn(&command, 24, 80);
    assert_eq!(terminal.wait_for_exit().exit_code(), PANIC_STATUS as u32);
    assert!(terminal.is_restored());
    assert!(terminal.screen().contains("a deliberate fault"));
}
