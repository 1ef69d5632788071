//! Draws the game, and remembers where it put the things that can be clicked.

use colored::{ColoredString, Colorize};
use queens_play::{Square, State};
use term::text::wrapped_within;

use super::app::App;
use super::canvas::{Area, Canvas};
use super::controls::{BUTTONS, Control, Target};
use super::viewport::Viewport;
use crate::words;

/// The headline, the note on scrolling and the columns' numbers.
const ABOVE_BOARD: usize = 3;
/// The rows' numbers.
const LEFT_OF_BOARD: usize = 3;
const NARROWEST: usize = 20;
/// The footer gives way before the board shrinks below this.
const MIN_ROWS: usize = 8;

const TOO_SMALL: &str = "The window is too small. Enlarge it, or press q to quit.";
const HINT: &str = "Click a square, or use arrows and Enter, to place or take back a queen.";

#[derive(Default)]
pub struct View {
    viewport: Viewport,
    targets: Vec<Target>,
}

/// A piece of text under the board, and what a click on it does.
type Item = (ColoredString, Option<Control>);

impl View {
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub fn draw(&mut self, canvas: &mut Canvas, app: &App) {
        self.targets.clear();
        // A blank line sets the footer off.
        let below_headings = canvas.height.saturating_sub(ABOVE_BOARD + 1);
        let wanted = MIN_ROWS.min(app.survey().size());
        let footer = footer(app, canvas.width, below_headings.saturating_sub(wanted));
        let room = below_headings.saturating_sub(footer.len());
        if room == 0 || canvas.width < NARROWEST {
            let notice = wrapped_within(TOO_SMALL, canvas.width);
            for (y, line) in notice.lines().enumerate() {
                canvas.put(0, y, line.normal());
            }
            return;
        }

        canvas.put(0, 0, words::headline(app.survey()).bold());
        self.draw_board(canvas, app, room);
        if let Some(note) = self.viewport.note(app.survey().size()) {
            canvas.put(0, 1, note.into());
        }
        let top = ABOVE_BOARD + self.viewport.rows.len() + 1;
        for (y, line) in (top..).zip(footer) {
            let mut x = 0;
            for (text, control) in line {
                let area = canvas.put(x, y, text);
                self.targets.extend(control.map(|control| (area, control)));
                x += area.width;
            }
        }
    }

    fn draw_board(&mut self, canvas: &mut Canvas, app: &App, room: usize) {
        let survey = app.survey();
        let width = words::label_width(survey, app.counts);
        let pitch = width + 1;
        let across = (canvas.width - LEFT_OF_BOARD) / pitch;
        self.viewport
            .follow(app.cursor, survey.size(), room, across);

        let lefts = (LEFT_OF_BOARD..).step_by(pitch);
        let columns = self.viewport.columns.clone().zip(lefts);
        for (column, x) in columns.clone() {
            canvas.put(x, ABOVE_BOARD - 1, format!("{column:>width$}").dimmed());
        }
        for (row, y) in self.viewport.rows.clone().zip(ABOVE_BOARD..) {
            canvas.put(0, y, format!("{row:>2}").dimmed());
            for (column, x) in columns.clone() {
                let square = Square::new(row, column);
                let label = words::label(survey, square, app.counts);
                let start = x + width - label.len();
                if square == app.cursor {
                    canvas.put(start - 1, y, format!("[{label}]").reversed());
                } else {
                    canvas.put(start, y, painted(&label, survey.state(square)));
                }
                self.targets
                    .push((Area { x, y, width: pitch }, Control::Click(square)));
            }
        }
    }
}

/// Colour only repeats what the symbols say.
fn painted(text: &str, state: State) -> ColoredString {
    match state {
        State::Placed => text.bold(),
        State::Forced => text.magenta().bold(),
        State::Viable => text.green(),
        State::Attacked(_) => text.dimmed(),
        State::DeadEnd => text.red(),
        State::Undecided => text.cyan(),
    }
}

/// The lines under the board: news, status, legend and buttons.
/// Where they need more than `height`, the legend is left out, and then the hint.
fn footer(app: &App, width: usize, height: usize) -> Vec<Vec<Item>> {
    let news = match (app.awaited, &app.news) {
        (Some(square), _) => format!("Checking {square} before the move...").cyan(),
        (None, Ok(done)) => done.clone().into(),
        (None, Err(refusal)) => format!("Refused: {refusal}").red(),
    };
    let legend = words::LEGEND.map(|(state, name)| {
        (
            painted(&format!("{} {name}", words::symbol(state)), state),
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
    let is_too_tall = |parts: &[Vec<_>]| parts.iter().map(Vec::len).sum::<usize>() > height;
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

fn split_words(text: &ColoredString) -> Vec<Item> {
    let in_the_same_style = |word: &str| {
        let mut painted = text.clone();
        painted.input = word.to_owned();
        (painted, None)
    };
    text.split(' ').map(in_the_same_style).collect()
}

/// Sets items side by side, on as many lines as they need.
fn flow(items: impl IntoIterator<Item = Item>, gap: &'static str, width: usize) -> Vec<Vec<Item>> {
    let mut lines: Vec<Vec<Item>> = Vec::new();
    let length = |line: &[Item]| line.iter().map(|(text, _)| text.len()).sum::<usize>();
    for item in items {
        match lines.last_mut() {
            Some(line) if length(line) + gap.len() + item.0.len() <= width => {
                line.extend([(gap.into(), None), item]);
            }
            _ => lines.push(vec![item]),
        }
    }
    lines
}
