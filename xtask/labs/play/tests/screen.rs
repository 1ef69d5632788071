//! The real program in a real pseudo-terminal, played by mouse and keys.

#![cfg(unix)]

use std::process::Command;

use testkit::terminal::{Signal, Terminal, key};

fn play(size: &str, first_sight: &str) -> Terminal {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens-play"));
    command.args(["play", size]).env("NO_COLOR", "1");
    let mut terminal = Terminal::spawn(&command, 24, 80);
    terminal.wait_for(first_sight);
    terminal.wait_for("[q quit]");
    terminal
}

/// Clicks a square, counted from the top left one in sight.
fn click(terminal: &mut Terminal, row: u16, column: u16) {
    terminal.click(3 + row, 4 + 3 * column);
}

fn press(terminal: &mut Terminal, button: &str) {
    let (row, column) = terminal.find(button).expect("the button is on the screen");
    terminal.click(row, column);
}

/// Waits for a board, given as its rows without spaces or cursor.
#[track_caller]
fn wait_for_board(terminal: &mut Terminal, picture: &str) {
    terminal.wait_until(picture, |screen| {
        let has_every_row = screen.lines().count() >= 3 + picture.split(' ').count();
        let rows = screen
            .lines()
            .skip(3)
            .map(|line| line.replace([' ', '[', ']'], ""));
        has_every_row
            && rows
                .zip(picture.split(' ').enumerate())
                .all(|(shown, (number, row))| shown == format!("{number}{row}"))
    });
}

const EMPTY: &str = "ooooo ooooo ooooo ooooo ooooo";
const ONE_QUEEN: &str = ".Q... ...oo o.o.x o.ox. x.xoo";
const FORCED: &str = ".Q... ...F. Q.... ..F.. ....F";

#[test]
fn a_game_by_mouse() {
    let mut terminal = play("5", "Solutions left: 10");
    click(&mut terminal, 0, 1);
    wait_for_board(&mut terminal, ONE_QUEEN);
    terminal.wait_for("Solutions left: 2");

    click(&mut terminal, 2, 3);
    terminal.wait_for("The queen on (0, 1) attacks (2, 3)");
    click(&mut terminal, 2, 4);
    terminal.wait_for("Nothing attacks (2, 4), but no solution passes through it.");

    click(&mut terminal, 2, 0);
    wait_for_board(&mut terminal, FORCED);
    terminal.wait_for("Solved");
    click(&mut terminal, 4, 4);
    terminal.wait_for("The queen on (4, 4) is forced");

    click(&mut terminal, 2, 0);
    wait_for_board(&mut terminal, ONE_QUEEN);
    press(&mut terminal, "undo");
    wait_for_board(&mut terminal, FORCED);
    press(&mut terminal, "restart");
    wait_for_board(&mut terminal, EMPTY);
    press(&mut terminal, "quit");
    assert!(terminal.wait_for_exit().success() && terminal.is_restored());
}

#[test]
fn a_game_by_keys() {
    let mut terminal = play("5", "Solutions left: 10");
    for (keys, board) in [
        (&[key::UP, key::RIGHT, key::ENTER][..], ONE_QUEEN),
        (&["c"], ".Q... ...11 1.1.x 1.1x. x.x11"),
        (&["c", key::DOWN, key::DOWN, key::LEFT, " "], FORCED),
        (&["u"], ONE_QUEEN),
        (&["r"], FORCED),
        (&["f"], ".Q... ...Q. Q.... ..Q.. ....Q"),
        (&["n"], EMPTY),
    ] {
        terminal.send(&keys.concat());
        wait_for_board(&mut terminal, board);
    }
}

#[test]
fn a_big_board_scrolls_and_a_tiny_window_says_so() {
    let mut terminal = play("32", "Solutions left: unknown");
    terminal.wait_for("Showing rows 0-15, columns 0-24.");
    terminal.send(&[key::DOWN, key::RIGHT].concat().repeat(40));
    terminal.wait_for("Showing rows 16-31, columns 7-31.");
    click(&mut terminal, 0, 0);
    terminal.wait_for("Placed a queen on (16, 7).");

    terminal.resize(5, 80);
    terminal.wait_for("The window is too small.");
    terminal.resize(50, 120);
    terminal.send("f");
    assert!(!terminal.wait_for("Solved").contains("Showing"));
}

#[test]
fn a_small_window_gives_up_the_legend_to_keep_the_board() {
    let mut terminal = play("5", "dead end");
    terminal.resize(14, 30);
    terminal.wait_until("the board with no legend", |screen| {
        screen.contains("[q quit]") && !screen.contains("dead end")
    });
    click(&mut terminal, 0, 1);
    wait_for_board(&mut terminal, ONE_QUEEN);
}

#[test]
fn a_hard_position_never_freezes_the_screen() {
    // Queens packed into a corner leave squares that search needs very long to decide.
    let mut terminal = play("32", "Solutions left: unknown");
    for (row, column) in (0..).zip([0, 2, 4, 1, 3, 8, 10, 12, 14, 5]) {
        click(&mut terminal, row, column);
    }
    terminal.wait_for("Placed a queen on (9, 5).");
    terminal.wait_for("Searching");
    terminal.send(key::ESCAPE);
    terminal.wait_for("Stopped with");
    terminal.wait_for("?  .");
    terminal.send("n");
    terminal.wait_for("Cleared the board.");
    terminal.wait_for("Click a square");
}

#[test]
fn the_counts_of_a_middling_board_arrive_during_play() {
    let mut terminal = play("13", "13x13");
    click(&mut terminal, 0, 0);
    terminal.wait_for("Solutions left: 2760");
}

#[test]
fn the_empty_board_survives_every_key() {
    let mut terminal = play("0", "the empty board is its one solution");
    terminal.send(&[key::DOWN, key::ENTER, "urnfcq"].concat());
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    let endings: [fn(&mut Terminal); 5] = [
        |terminal| terminal.send("q"),
        |terminal| terminal.send(key::CTRL_C),
        |terminal| terminal.signal(Signal::SIGTERM),
        |terminal| terminal.signal(Signal::SIGINT),
        |terminal| terminal.signal(Signal::SIGHUP),
    ];
    for end in endings {
        let mut terminal = play("8", "Solutions left: 92");
        assert!(!terminal.is_restored());
        end(&mut terminal);
        terminal.wait_for_exit();
        assert!(terminal.is_restored());
    }
}
