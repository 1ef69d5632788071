//! What the user does, read on threads of its own so that nothing has to poll for it.

use std::io::{self, BufRead};
use std::thread;

use tui::Screen;
use tui::event::{Event, KeyCode, KeyModifiers};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(KeyCode),
    /// Typed where there is no terminal.
    Line(String),
    /// The window has a new size, or must be drawn again.
    Redraw,
    /// Ctrl-C, or a request to end from outside.
    Quit,
}

/// Calls `handler` with each key and each change of size. No key is read while it runs.
pub fn on_input(screen: &Screen, handler: impl Fn(Input) + Send + 'static) {
    screen.on_event(move |event| {
        if let Some(input) = event.map_or(Some(Input::Quit), |event| translate(&event)) {
            handler(input);
        }
    });
}

fn translate(event: &Event) -> Option<Input> {
    let Event::Key(key) = event else {
        return matches!(event, Event::Resize(..)).then_some(Input::Redraw);
    };
    let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(match key.code {
        KeyCode::Char('c' | 'd') if with_control => Input::Quit,
        KeyCode::Char('j') if with_control => Input::Key(KeyCode::Enter),
        _ if with_control => Input::Redraw,
        KeyCode::Char(letter) => Input::Key(KeyCode::Char(letter.to_ascii_lowercase())),
        code => Input::Key(code),
    })
}

/// Calls `handler` with each line of standard input. Its end means nothing: a service has none
/// to give.
pub fn on_line(handler: impl Fn(Input) + Send + 'static) {
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            let line = files::decode(&line).trim().to_lowercase();
            handler(Input::Line(line));
        }
    });
}
