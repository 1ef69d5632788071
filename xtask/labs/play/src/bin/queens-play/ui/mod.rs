//! The full-screen game.
//!
//! The player's input and the engine's answers arrive on one channel, each from a
//! thread of its own. This thread only handles them and draws, so it never freezes.

mod app;
mod canvas;
mod controls;
mod view;
mod viewport;
mod worker;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tui::Screen;

use self::app::App;
use self::canvas::Canvas;
use self::controls::Control;
use self::view::View;
use self::worker::Event;

/// How long a frame waits for the engine, so that a quick answer causes no flicker.
const GRACE: Duration = Duration::from_millis(25);

const NO_TERMINAL: &str = "cannot use this terminal\n\
    To play line by line, set the environment variable TERM to dumb.";

pub fn run(size: usize) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let mut app = App::new(size, worker::start(size, sender.clone()));
    let mut view = View::default();
    tui::exit_on_termination()?;
    let screen = Screen::open().context(NO_TERMINAL)?;
    screen.capture_mouse().context(NO_TERMINAL)?;
    screen.on_event(move |input| {
        // Nobody listens once the player has quit.
        let _ = sender.send(Event::Input(input));
    });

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
                    match controls::read(&input.context(NO_TERMINAL)?, view.targets()) {
                        Some(Control::Quit) => return Ok(()),
                        Some(control) => app.handle(control),
                        None => {}
                    }
                }
            }
        }
        let mut canvas = Canvas::new(screen.size());
        view.draw(&mut canvas, &app);
        screen.draw(&canvas.into_rows()).context(NO_TERMINAL)?;
        if next.is_none() {
            next = Some(events.recv()?);
        }
    }
}
