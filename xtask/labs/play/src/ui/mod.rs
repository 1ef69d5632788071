//! The full-screen game.
//!
//! The player's input and the engine's answers arrive on one channel, each from a
//! thread of its own. This thread only handles them and draws, so it never freezes.

mod app;
mod controls;
mod screen;
mod view;
mod viewport;
mod worker;

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use queens_diagram::Survey;
use ratatui::crossterm::event;

use app::App;
use controls::Control;
use screen::Screen;
use view::View;

/// How long a frame waits for the engine, so that a quick answer causes no flicker.
const GRACE: Duration = Duration::from_millis(25);

const NO_TERMINAL: &str = "cannot use this terminal\n\
    To play line by line, set the environment variable TERM to dumb.";

enum Event {
    Input(io::Result<event::Event>),
    Answer(Survey),
}

pub fn run(size: usize) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let mut app = App::new(size, worker::start(size, sender.clone()));
    let mut view = View::default();
    let mut screen = Screen::open().context(NO_TERMINAL)?;
    // crossterm hears of resizing only from its first look at the input, so look before drawing.
    event::poll(Duration::ZERO).context(NO_TERMINAL)?;
    forward_input(sender);

    let mut next = None;
    loop {
        let deadline = Instant::now() + GRACE;
        while let Some(patience) = deadline.checked_duration_since(Instant::now()) {
            let patience = if app.is_working() {
                patience
            } else {
                Duration::ZERO
            };
            match next.take().or_else(|| events.recv_timeout(patience).ok()) {
                None => break,
                Some(Event::Answer(survey)) => app.learn(survey),
                Some(Event::Input(input)) => {
                    match controls::read(&input.context(NO_TERMINAL)?, &view) {
                        Some(Control::Quit) => return Ok(()),
                        Some(control) => app.handle(control),
                        None => {}
                    }
                }
            }
        }
        screen
            .draw(|frame| view.draw(frame, &app))
            .context(NO_TERMINAL)?;
        if next.is_none() {
            next = Some(events.recv()?);
        }
    }
}

fn forward_input(events: Sender<Event>) {
    thread::spawn(move || {
        loop {
            let input = event::read();
            let has_failed = input.is_err();
            if events.send(Event::Input(input)).is_err() || has_failed {
                break;
            }
        }
    });
}
