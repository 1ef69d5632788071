//! What each key and click means.

use queens_diagram::Square;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::view::View;
use crate::game::Action;

#[derive(Clone, Copy)]
pub enum Control {
    Play(Action),
    /// Moves the cursor by this many rows and columns.
    Step(isize, isize),
    Click(Square),
    Choose,
    Counts,
    Stop,
    Quit,
}

/// Each has a key, and can be clicked.
pub const BUTTONS: [(char, &str, Control); 6] = [
    ('u', "undo", Control::Play(Action::Undo)),
    ('r', "redo", Control::Play(Action::Redo)),
    ('n', "restart", Control::Play(Action::Restart)),
    ('f', "finish for me", Control::Play(Action::Finish)),
    ('c', "counts", Control::Counts),
    ('q', "quit", Control::Quit),
];

const PAGE: isize = 8;

pub fn read(event: &Event, view: &View) -> Option<Control> {
    match event {
        // Windows reports the release of a key too.
        Event::Key(key) if !key.is_release() => from_key(key),
        Event::Mouse(mouse) => from_mouse(mouse, view),
        _ => None,
    }
}

fn from_key(key: &KeyEvent) -> Option<Control> {
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        return matches!(key.code, KeyCode::Char('c' | 'd')).then_some(Control::Quit);
    }
    Some(match key.code {
        KeyCode::Up | KeyCode::Char('k') => Control::Step(-1, 0),
        KeyCode::Down | KeyCode::Char('j') => Control::Step(1, 0),
        KeyCode::Left | KeyCode::Char('h') => Control::Step(0, -1),
        KeyCode::Right | KeyCode::Char('l') => Control::Step(0, 1),
        KeyCode::PageUp => Control::Step(-PAGE, 0),
        KeyCode::PageDown => Control::Step(PAGE, 0),
        KeyCode::Home => Control::Step(0, isize::MIN),
        KeyCode::End => Control::Step(0, isize::MAX),
        KeyCode::Enter | KeyCode::Char(' ') => Control::Choose,
        KeyCode::Esc => Control::Stop,
        KeyCode::Char(letter) => {
            (BUTTONS
                .iter()
                .find(|(key, ..)| letter.eq_ignore_ascii_case(key)))?
            .2
        }
        _ => return None,
    })
}

fn from_mouse(mouse: &MouseEvent, view: &View) -> Option<Control> {
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            view.control_at(Position::new(mouse.column, mouse.row))
        }
        MouseEventKind::ScrollUp => Some(Control::Step(-1, 0)),
        MouseEventKind::ScrollDown => Some(Control::Step(1, 0)),
        MouseEventKind::ScrollLeft => Some(Control::Step(0, -1)),
        MouseEventKind::ScrollRight => Some(Control::Step(0, 1)),
        _ => None,
    }
}
