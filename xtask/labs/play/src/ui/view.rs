//! Draws the game, and remembers where it put the things that can be clicked.

use queens_diagram::{Square, State};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::app::App;
use super::controls::{BUTTONS, Control};
use super::viewport::Viewport;
use crate::words;

/// The headline, the note on scrolling and the columns' numbers.
const ABOVE_BOARD: u16 = 3;
/// The rows' numbers.
const LEFT_OF_BOARD: u16 = 3;
const NARROWEST: u16 = 20;
/// The footer gives way before the board shrinks below this.
const FEWEST_ROWS: u16 = 8;

const HINT: &str = "Click a square, or use arrows and Enter, to place or take back a queen.";

#[derive(Default)]
pub struct View {
    viewport: Viewport,
    targets: Vec<(Rect, Control)>,
}

/// A piece of text under the board, and what a click on it does.
type Item = (Span<'static>, Option<Control>);

impl View {
    pub fn control_at(&self, position: Position) -> Option<Control> {
        let (_, control) = self
            .targets
            .iter()
            .find(|(area, _)| area.contains(position))?;
        Some(*control)
    }

    pub fn draw(&mut self, frame: &mut Frame, app: &App) {
        self.targets.clear();
        let window = frame.area();
        // A blank line sets the footer off.
        let below_headings = window.height.saturating_sub(ABOVE_BOARD + 1);
        let wanted = FEWEST_ROWS.min(app.survey().size() as u16);
        let footer = footer(app, window.width, below_headings.saturating_sub(wanted));
        let room = below_headings.saturating_sub(footer.len() as u16);
        if room == 0 || window.width < NARROWEST {
            let notice = Paragraph::new("The window is too small. Enlarge it, or press q to quit.");
            frame.render_widget(notice.wrap(Wrap { trim: true }), window);
            return;
        }

        put(frame, 0, 0, words::headline(app.survey()).bold());
        self.draw_board(frame, app, room);
        if let Some(note) = self.viewport.note(app.survey().size()) {
            put(frame, 0, 1, note.into());
        }
        let top = ABOVE_BOARD + self.viewport.rows.len() as u16 + 1;
        for (y, line) in (top..).zip(footer) {
            let mut x = 0;
            for (text, control) in line {
                let area = put(frame, x, y, text);
                self.targets.extend(control.map(|control| (area, control)));
                x = area.right();
            }
        }
    }

    fn draw_board(&mut self, frame: &mut Frame, app: &App, room: u16) {
        let survey = app.survey();
        let width = words::label_width(survey, app.counts);
        let pitch = width as u16 + 1;
        let across = (frame.area().width - LEFT_OF_BOARD) / pitch;
        (self.viewport).follow(app.cursor, survey.size(), room.into(), across.into());

        let lefts = (LEFT_OF_BOARD..).step_by(pitch.into());
        let columns = self.viewport.columns.clone().zip(lefts);
        for (column, x) in columns.clone() {
            put(frame, x, ABOVE_BOARD - 1, format!("{column:>width$}").dim());
        }
        for (row, y) in self.viewport.rows.clone().zip(ABOVE_BOARD..) {
            put(frame, 0, y, format!("{row:>2}").dim());
            for (column, x) in columns.clone() {
                let square = Square::new(row, column);
                let label = words::label(survey, square, app.counts);
                let start = x + (width - label.len()) as u16;
                let style = style(survey.state(square));
                if square == app.cursor {
                    put(frame, start - 1, y, format!("[{label}]").reversed());
                } else {
                    put(frame, start, y, Span::styled(label, style));
                }
                self.targets
                    .push((Rect::new(x, y, pitch, 1), Control::Click(square)));
            }
        }
    }
}

/// Colour only repeats what the symbols say.
fn style(state: State) -> Style {
    let plain = Style::new();
    match state {
        State::Placed => plain.bold(),
        State::Forced => plain.magenta().bold(),
        State::Viable => plain.green(),
        State::Attacked(_) => plain.dim(),
        State::DeadEnd => plain.red(),
        State::Undecided => plain.cyan(),
    }
}

/// The lines under the board: news, status, legend and buttons.
/// Where they need more than `height`, the legend is left out, and then the hint.
fn footer(app: &App, width: u16, height: u16) -> Vec<Vec<Item>> {
    let news = match (app.awaited, &app.news) {
        (Some(square), _) => format!("Checking {square} before the move...").cyan(),
        (None, Ok(done)) => done.clone().into(),
        (None, Err(refusal)) => format!("Refused: {refusal}").red(),
    };
    let legend = words::LEGEND.map(|(state, name)| {
        (
            Span::styled(format!("{} {name}", words::symbol(state)), style(state)),
            None,
        )
    });
    let buttons =
        BUTTONS.map(|(key, name, control)| (format!("[{key} {name}]").into(), Some(control)));
    let status = status(app);
    let mut parts = [
        flow(split_words(&news), " ", width),
        flow(split_words(&status.as_str().into()), " ", width),
        flow(legend, "   ", width),
        flow(buttons, "  ", width),
    ];
    let is_too_tall = |parts: &[Vec<_>]| parts.iter().map(Vec::len).sum::<usize>() > height.into();
    if is_too_tall(&parts) {
        let [_, _, legend, _] = &mut parts;
        legend.clear();
    }
    if is_too_tall(&parts) && status == HINT {
        let [_, hint, _, _] = &mut parts;
        hint.clear();
    }
    parts.concat()
}

fn status(app: &App) -> String {
    let survey = app.survey();
    match (words::conclusion(survey), survey.undecided()) {
        (Some(conclusion), _) => conclusion.to_owned(),
        (None, left @ 1..) if app.is_paused => {
            format!("Stopped with {left} undecided. Esc resumes.")
        }
        (None, left @ 1..) => format!("Searching: {left} undecided. You can play on; Esc stops."),
        (None, 0) if app.counts => {
            "Each number tells how many solutions use that square.".to_owned()
        }
        (None, 0) => HINT.to_owned(),
    }
}

fn split_words(text: &Span) -> Vec<Item> {
    (text.content.split(' '))
        .map(|word| (Span::styled(word.to_owned(), text.style), None))
        .collect()
}

/// Sets items side by side, on as many lines as they need.
fn flow(items: impl IntoIterator<Item = Item>, gap: &'static str, width: u16) -> Vec<Vec<Item>> {
    let mut lines: Vec<Vec<Item>> = Vec::new();
    let length = |line: &[Item]| line.iter().map(|(text, _)| text.width()).sum::<usize>();
    for item in items {
        match lines.last_mut() {
            Some(line) if length(line) + gap.len() + item.0.width() <= width.into() => {
                line.extend([(gap.into(), None), item]);
            }
            _ => lines.push(vec![item]),
        }
    }
    lines
}

/// Writes as much of `text` as fits, and returns where it went.
fn put(frame: &mut Frame, x: u16, y: u16, text: Span) -> Rect {
    let area = Rect::new(x, y, text.width() as u16, 1).intersection(frame.area());
    frame.render_widget(Line::from(text), area);
    area
}
