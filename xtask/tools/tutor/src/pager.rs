//! A page that scrolls above a footer that stays.

use std::io;

use colored::Colorize;
use term::text::folded;
use tui::Screen;
use tui::event::KeyCode;

pub struct Pager {
    pub screen: Screen,
    /// The first row of the page that is in view.
    top: usize,
    /// How many rows of the page were in view at the last drawing.
    room: usize,
}

impl Pager {
    /// `None` if there is no terminal to draw on and read keys from.
    pub fn open() -> io::Result<Option<Pager>> {
        if !tui::is_available() {
            return Ok(None);
        }
        Ok(Some(Pager {
            screen: Screen::open()?,
            top: 0,
            room: 0,
        }))
    }

    /// Scrolls, if that is what `key` is for.
    pub fn scroll(&mut self, key: KeyCode) {
        self.top = match key {
            KeyCode::Up => self.top.saturating_sub(1),
            KeyCode::Down => self.top + 1,
            KeyCode::PageUp => self.top.saturating_sub(self.room),
            KeyCode::PageDown => self.top + self.room,
            _ => self.top,
        };
    }

    /// Scrolls to where the page goes on after the text `above`.
    pub fn scroll_past(&mut self, above: &str) {
        self.top = self.rows_of(above);
    }

    /// Scrolls as little as it takes to show the line that follows the text `above`.
    pub fn reveal_after(&mut self, above: &str) {
        let row = self.rows_of(above);
        self.top = self
            .top
            .clamp(row.saturating_sub(self.room.max(1) - 1), row);
    }

    pub fn draw(&mut self, page: &str, footer: &str) -> io::Result<()> {
        let (width, height) = self.screen.size();
        let (page, mut footer) = (folded(page, width), folded(footer, width));
        footer.truncate(height / 2);
        self.room = height.saturating_sub(footer.len() + 1);
        self.top = self.top.min(page.len().saturating_sub(self.room));
        let more = match (self.top > 0, self.top + self.room < page.len()) {
            (false, false) => "",
            (true, false) => "── ↑ more above ",
            (false, true) => "── ↓ more below ",
            (true, true) => "── ↑ ↓ more above and below ",
        };
        let mut rows = page[self.top..].to_vec();
        rows.resize(self.room, String::new());
        rows.push(format!("{more:─<0$}", width.min(80)).dimmed().to_string());
        rows.extend(footer);
        self.screen.draw(&rows)
    }

    fn rows_of(&self, text: &str) -> usize {
        let (width, _) = self.screen.size();
        folded(text, width).len()
    }
}

/// A footer's line of keys, each with what it does.
pub fn key_line(keys: &[(&str, &str)]) -> String {
    let entries: Vec<String> = keys
        .iter()
        .map(|(key, action)| format!("{} {action}", key.cyan().bold()))
        .collect();
    entries.join("   ")
}
