//! What the user does, heard on threads of its own so that nothing has to poll for it.

use std::io::{self, BufRead};
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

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

/// Sends each key and each change of size. The terminal must be in raw mode.
pub fn send_keys<T: From<Input> + Send + 'static>(sender: Sender<T>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if let Some(input) = translate(&event) {
                let _ = sender.send(input.into());
            }
        }
        let _ = sender.send(Input::Quit.into());
    });
}

fn translate(event: &Event) -> Option<Input> {
    let Event::Key(key) = event else {
        return matches!(event, Event::Resize(..)).then_some(Input::Redraw);
    };
    // Windows also tells of a key that is let go.
    if key.kind == KeyEventKind::Release {
        return None;
    }
    let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(match key.code {
        KeyCode::Char('c' | 'd') if with_control => Input::Quit,
        KeyCode::Char('j') if with_control => Input::Key(KeyCode::Enter),
        _ if with_control => Input::Redraw,
        KeyCode::Char(letter) => Input::Key(KeyCode::Char(letter.to_ascii_lowercase())),
        code => Input::Key(code),
    })
}

/// Sends each line of standard input. Its end means nothing: a service has none to give.
pub fn send_lines<T: From<Input> + Send + 'static>(sender: Sender<T>) {
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line).trim().to_lowercase();
            let _ = sender.send(Input::Line(line).into());
        }
    });
}

/// Turns the signals that would end us at once into [`Input::Quit`].
#[cfg(unix)]
pub fn send_signals<T: From<Input> + Send + 'static>(sender: Sender<T>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for _ in signals.forever() {
            let _ = sender.send(Input::Quit.into());
        }
    });
    Ok(())
}

/// Here Ctrl-C comes as a key, and the system ends our children with us.
#[cfg(not(unix))]
pub fn send_signals<T>(_: Sender<T>) -> io::Result<()> {
    Ok(())
}
