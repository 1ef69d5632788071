//! The test terminal, tried on small shell scripts.

#![cfg(unix)]

use std::process::Command;

use testkit::terminal::{Signal, Terminal, key};

fn shell(script: &str) -> Terminal {
    Terminal::spawn(Command::new("sh").args(["-c", script]), 10, 40)
}

#[test]
fn keys_go_in_and_the_screen_and_status_come_out() {
    let mut terminal = shell("read word; echo \"  got $word\"; exit 3");
    terminal.send("queen");
    terminal.send(key::ENTER);
    assert_eq!(terminal.wait_for_exit().exit_code(), 3);
    assert_eq!(terminal.find("got queen"), Some((1, 2)));
    assert!(terminal.is_restored());
}

#[test]
fn the_program_sees_a_resize() {
    let mut terminal = shell("read _; stty size");
    terminal.resize(12, 50);
    terminal.send(key::ENTER);
    terminal.wait_for("12 50");
}

#[test]
fn each_mode_left_on_is_noticed() {
    for change in [
        "stty raw",
        r"printf '\033[?1049h'",
        r"printf '\033[?25l'",
        r"printf '\033[?1000h'",
    ] {
        let mut terminal = shell(&format!("{change}; echo changed; read _"));
        terminal.wait_for("changed");
        assert!(!terminal.is_restored(), "{change}");
    }
}

#[test]
fn a_signal_reaches_the_program() {
    let mut terminal = shell("read _");
    terminal.signal(Signal::SIGTERM);
    assert!(terminal.wait_for_exit().signal().is_some());
}

#[test]
#[should_panic(expected = "the program ended before \"hello\"")]
fn waiting_stops_when_the_program_ends() {
    shell("echo goodbye").wait_for("hello");
}
