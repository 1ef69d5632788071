//! What each key and click means.

use queens_play::Square;
use tui::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::canvas::Area;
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

/// Where something that can be clicked was drawn.
pub type Target = (Area, Control);

pub fn read(event: &Event, targets: &[Target]) -> Option<Control> {
    match event {
        Event::Key(key) => from_key(key),
        Event::Mouse(mouse) => from_mouse(mouse, targets),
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
            let (_, _, control) = BUTTONS
                .iter()
                .find(|(key, ..)| letter.eq_ignore_ascii_case(key))?;
            *control
        }
        _ => return None,
    })
}

fn from_mouse(mouse: &MouseEvent, targets: &[Target]) -> Option<Control> {
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            let is_hit = |(area, _): &&Target| area.contains(mouse.column.into(), mouse.row.into());
            targets.iter().find(is_hit).map(|(_, control)| *control)
        }
        MouseEventKind::ScrollUp => Some(Control::Step(-1, 0)),
        MouseEventKind::ScrollDown => Some(Control::Step(1, 0)),
        MouseEventKind::ScrollLeft => Some(Control::Step(0, -1)),
        MouseEventKind::ScrollRight => Some(Control::Step(0, 1)),
        _ => None,
    }
}
