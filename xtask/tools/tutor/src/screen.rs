//! The whole terminal, borrowed: a page that scrolls above a footer that stays.

use std::io::{self, IsTerminal, Write};
use std::{env, panic, process};

use colored::Colorize;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::KeyCode;
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

/// Dropping it gives the terminal back as it was. So does a panic on any thread.
pub struct Screen {
    /// The first row of the page that is in view.
    top: usize,
    /// How many rows of the page were in view at the last drawing.
    room: usize,
}

impl Screen {
    /// `None` if there is no terminal to draw on and read keys from.
    pub fn open() -> io::Result<Option<Screen>> {
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        if is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(None);
        }
        supervisor::platform::enable_colour();
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            process::exit(101);
        }));
        let screen = Screen { top: 0, room: 0 };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(Some(screen))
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
        self.top = folded(above, size().0).len();
    }

    /// Scrolls as little as it takes to show the line that follows the text `above`.
    pub fn reveal_after(&mut self, above: &str) {
        let row = folded(above, size().0).len();
        self.top = (self.top).clamp(row.saturating_sub(self.room.max(1) - 1), row);
    }

    /// Draws in one write, and over what was there, so that nothing flickers.
    pub fn draw(&mut self, page: &str, footer: &str) -> io::Result<()> {
        let (width, height) = size();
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

        let mut frame = Vec::new();
        for (text, row) in rows.iter().zip(0..) {
            let clear = Clear(ClearType::CurrentLine);
            queue!(frame, MoveTo(0, row), clear, Print(text), ResetColor)?;
        }
        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// A footer's line of keys, each with what it does.
pub fn key_line(keys: &[(&str, &str)]) -> String {
    let entry = |(key, action): &(&str, &str)| format!("{} {action}", key.cyan().bold());
    Vec::from_iter(keys.iter().map(entry)).join("   ")
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Columns and rows. Some terminals, as in containers, claim to have none.
fn size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

/// The rows that `text` takes in a window this wide. Colour codes take no room.
fn folded(text: &str, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.lines() {
        let (mut row, mut used, mut in_code) = (String::new(), 0, false);
        for symbol in line.chars() {
            if in_code || symbol == '\x1b' {
                in_code = symbol != 'm';
            } else if used == width {
                rows.push(std::mem::take(&mut row));
                used = 1;
            } else {
                used += 1;
            }
            row.push(symbol);
        }
        rows.push(row);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_fold_and_colour_takes_no_room() {
        let rows = folded("\x1b[1mabc\x1b[0mde\n\nfgh", 3);
        assert_eq!(rows, ["\x1b[1mabc\x1b[0m", "de", "", "fgh"]);
    }

    /// Runs itself again in a terminal, and there panics on another thread.
    #[cfg(unix)]
    #[test]
    fn a_panic_restores_the_terminal() {
        if env::var_os("IS_TO_PANIC").is_some() {
            let _screen = Screen::open().unwrap().expect("a terminal");
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
        }
        let mut again = process::Command::new(env::current_exe().unwrap());
        again.args(["a_panic_restores_the_terminal", "--nocapture"]);
        again.env("IS_TO_PANIC", "").env("RUST_BACKTRACE", "0");
        let mut terminal = queens_test_terminal::Terminal::spawn(&again, 24, 80);
        assert_eq!(terminal.wait_for_exit().exit_code(), 101);
        assert!(terminal.is_restored());
        assert!(terminal.screen().contains("on purpose"));
    }
}
