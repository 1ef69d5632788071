//! Plays the real program in a pseudo-terminal, and times what appears on its screen.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use queens_play::Square;
use testkit::terminal::Terminal;

use super::ROUNDS;
use crate::measure::{Target, in_turns, report};
use crate::process::build;

/// A size and its number of solutions (OEIS A000170).
type Board = (usize, u32);

const TWELVE: Board = (12, 14_200);
const FOURTEEN: Board = (14, 365_596);
/// About the longest delay that still feels like none, in seconds.
const AT_ONCE: f64 = 0.1;

pub fn run() -> Result<()> {
    let program = build("queens-play")?;
    let [ready, playable, counted] = in_turns(
        ROUNDS,
        [
            &mut || Ok(Game::start(&program, TWELVE).until_counted()),
            &mut || Ok(Game::start(&program, FOURTEEN).until_playable()),
            &mut || Ok(Game::start(&program, FOURTEEN).until_counted()),
        ],
    )?;
    let at_most = |what, figure, unit, bound| report(what, figure, unit, Target::AtMost(bound));

    // The first move is the slowest, since every later one leaves less of the diagram.
    let mut game = Game::start(&program, TWELVE);
    let mut slowest = 0.0_f64;
    for square in Square::all(TWELVE.0) {
        let [seconds] = in_turns(3, [&mut || Ok(game.time_move(square))])?;
        slowest = slowest.max(seconds);
    }
    at_most("12x12, start to counted board", ready, "s", 0.2);
    at_most(
        "12x12, click to screen, slowest square",
        slowest * 1e3,
        "ms",
        16.0,
    );
    at_most("12x12, peak memory", game.peak_megabytes()?, "MB", 50.0);

    let mut game = Game::start(&program, FOURTEEN);
    for square in Square::all(FOURTEEN.0).step_by(FOURTEEN.0 + 1) {
        game.time_move(square);
    }
    at_most("14x14, start to playable board", playable, "s", AT_ONCE);
    at_most("14x14, start to counted board", counted, "s", 5.0);
    at_most("14x14, peak memory", game.peak_megabytes()?, "MB", 500.0);
    Ok(())
}

struct Game {
    terminal: Terminal,
    solutions: u32,
    started: Instant,
}

impl Game {
    fn start(program: &Path, (size, solutions): Board) -> Game {
        let mut command = Command::new(program);
        command.args(["play", &size.to_string()]);
        Game {
            started: Instant::now(),
            terminal: Terminal::spawn(&command, 24, 80),
            solutions,
        }
    }

    /// The game only invites a click once no square is undecided.
    fn until_playable(&mut self) -> f64 {
        self.terminal.wait_for("Click a square");
        self.started.elapsed().as_secs_f64()
    }

    fn until_counted(&mut self) -> f64 {
        let is_counted = |screen: &str| solutions_left(screen) == Some(self.solutions);
        self.terminal.wait_until("the count", is_counted);
        self.until_playable()
    }

    /// From a click on the empty board to the new count. Then undoes the move.
    fn time_move(&mut self, square: Square) -> f64 {
        self.until_counted();
        let placed = format!("Placed a queen on {square}");
        let clicked = Instant::now();
        self.terminal
            .click(3 + square.row as u16, 4 + 3 * square.column as u16);
        self.terminal.wait_until(&placed, |screen| {
            screen.contains(&placed) && solutions_left(screen).is_some()
        });
        let seconds = clicked.elapsed().as_secs_f64();
        self.terminal.send("u");
        self.terminal.wait_for("Undid");
        seconds
    }

    fn peak_megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.terminal.process_id()))?;
        let kibibytes = number_after("VmHWM:", &status).context("no peak memory in /proc")?;
        Ok(f64::from(kibibytes) * 1024.0 / 1e6)
    }
}

fn solutions_left(screen: &str) -> Option<u32> {
    number_after("Solutions left:", screen)
}

fn number_after(label: &str, text: &str) -> Option<u32> {
    text.split_once(label)?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
