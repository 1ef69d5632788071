//! `cargo xtask watch`: one loop that hears of saves, keys and verdicts.

mod display;
mod editor;
mod event;
mod page;
mod replay;
mod state;
mod worker;

use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use course::Course;
use grader::Grader;
use term::{Arguments, Command, Exit};
use tui::event::KeyCode;

use self::display::Display;
use self::event::Event;
use self::state::State;
use self::worker::Worker;
use crate::keyboard::Input;

pub const COMMAND: Command = Command {
    name: "watch",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Grades an exercise each time you save it, and moves on when it passes.

Usage: cargo xtask watch [EXERCISE...] [--poll]

  cargo xtask watch           start at the first exercise that has not passed
  cargo xtask watch 3         start at exercise 3
  cargo xtask watch solvers   work through one part

Keys: h hint, e open the failing line in your editor, t trace the failing call,
l list, n next exercise, r run again, q quit. Arrows scroll.
With no terminal, type the letter or an exercise's number, then Enter.

Options:
  --poll   only look for saves twice a second, and ask the system for no events";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let mut only_polls = false;
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--poll" => only_polls = true,
            _ => return Err(arguments.unknown_option()),
        }
    }
    let (sender, events) = mpsc::channel();
    let grader = Grader::new(Course::find()?)?;
    // It lasts as long as the program, so that any thread may borrow it.
    let grader: &Grader = Box::leak(Box::new(grader));
    let mut state = State::new(grader, &arguments.positionals()?)?;
    let quit = sender.clone();
    supervisor::signals::on_termination(move |_| {
        let _ = quit.send(Event::Input(Input::Quit));
    })?;
    event::send_ticks(sender.clone());
    let folder = grader.course().exercises_dir();
    let _watcher = (!only_polls).then(|| event::send_events(folder.path(), sender.clone()));
    let mut worker = Worker::new(grader, sender.clone());
    let display = Display::open(sender)?;
    let result = follow(&mut state, &events, &mut worker, display);
    worker.finish();
    result.map(|()| Exit::Success)
}

/// Runs until the student quits, or nobody reads what we show.
fn follow(
    state: &mut State,
    events: &Receiver<Event>,
    worker: &mut Worker,
    mut display: Display,
) -> Result<()> {
    loop {
        worker.turn_to(state.next_job());
        if display.show(state).is_err() {
            return Ok(());
        }
        let event = loop {
            match events.recv()? {
                Event::FilesChanged if !state.read_files(false) => {}
                Event::Tick if !state.read_files(true) => {}
                event => break event,
            }
        };
        match event {
            Event::FilesChanged | Event::Tick | Event::Input(Input::Redraw) => {}
            Event::Edit(_editing) => display.edit(state),
            Event::Done(done) => {
                worker.forget(&done.job);
                state.record(*done);
            }
            Event::Input(Input::Quit | Input::Key(KeyCode::Char('q'))) => return Ok(()),
            Event::Input(Input::Key(key)) if state.cursor.is_some() => press_in_list(state, key),
            Event::Input(Input::Key(KeyCode::Char('t'))) => {
                if replay::show(state, &mut display, events, worker)? == Input::Quit {
                    return Ok(());
                }
            }
            Event::Input(Input::Key(key)) => {
                display.scroll(key);
                press(state, key);
            }
            Event::Input(Input::Line(line)) => match line.as_str() {
                "q" | "quit" => return Ok(()),
                "t" | "trace" => drop(replay::show(state, &mut display, events, worker)?),
                line => enter(state, line),
            },
        }
        state.give_hints()?;
    }
}

fn press(state: &mut State, key: KeyCode) {
    match key {
        KeyCode::Char('h') => state.hints_wanted += 1,
        KeyCode::Char('l') => state.cursor = Some(state.current().unwrap_or(0)),
        KeyCode::Char('n') => state.skip(),
        KeyCode::Char('r') => state.run_again(),
        _ => {}
    }
}

fn press_in_list(state: &mut State, key: KeyCode) {
    let (at, last) = (state.cursor.unwrap_or(0), state.entries.len() - 1);
    state.cursor = match key {
        KeyCode::Up | KeyCode::Char('k') => Some(at.saturating_sub(1)),
        KeyCode::Down | KeyCode::Char('j') => Some(last.min(at + 1)),
        KeyCode::Home | KeyCode::PageUp => Some(0),
        KeyCode::End | KeyCode::PageDown => Some(last),
        KeyCode::Esc | KeyCode::Char('l') => None,
        KeyCode::Enter => return state.go_to(at),
        _ => Some(at),
    };
}

/// A line is a key's letter or word, or else an exercise to go to.
fn enter(state: &mut State, line: &str) {
    state.cursor = None;
    let mut words = ["hint", "list", "next", "run"].into_iter();
    let word = words.find(|word| line == *word || line == &word[..1]);
    match word.and_then(|word| word.chars().next()) {
        Some(letter) => press(state, KeyCode::Char(letter)),
        None if line.is_empty() => {}
        None => {
            if let Err(error) = state.go_to_named(line) {
                term::report_error(&error);
            }
        }
    }
}
