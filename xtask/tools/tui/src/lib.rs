//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;
use std::{env, panic, process, thread};

use crossterm::cursor::{Hide, MoveTo, Show};
pub use crossterm::event;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use supervisor::signals;

/// The exit status of any Rust program that panics.
const PANIC_STATUS: i32 = 101;

/// Whether there is a terminal to draw on and to read keys from.
pub fn is_available() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// From now on, a request to end gives the terminal back, and kills every supervised program.
pub fn exit_on_termination() -> io::Result<()> {
    signals::on_termination(|signal| restore_then(|| signal.terminate()))
}

/// The whole window. Dropping it gives the terminal back, and so does a panic on any thread.
pub struct Screen(());

impl Screen {
    /// Switches to raw mode and to the alternate screen.
    pub fn open() -> io::Result<Screen> {
        term::enable_colour();
        let print_message = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore_then(|| {
                print_message(panic);
                process::exit(PANIC_STATUS);
            });
        }));
        // Made first, so that its `drop` undoes a set-up that fails halfway.
        let screen = Screen(());
        take_over()?;
        // crossterm hears of a resize only after its first look at the input.
        event::poll(Duration::ZERO)?;
        Ok(screen)
    }

    /// Gives the terminal to another program until it ends. No thread may read keys meanwhile.
    pub fn lend_to(&self, command: &mut process::Command) -> io::Result<()> {
        restore_then(|| ());
        let status = command.status();
        take_over()?;
        status.map(drop)
    }

    /// Makes clicks and scrolling come as events. Text can then no longer be selected.
    pub fn capture_mouse(&self) -> io::Result<()> {
        execute!(io::stdout(), EnableMouseCapture)
    }

    /// Columns and rows. Some terminals, as in containers, claim to have none.
    pub fn size(&self) -> (usize, usize) {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
            _ => (80, 24),
        }
    }

    /// Draws a line on each row, in one write and over what was there, so that nothing flickers.
    pub fn draw(&self, rows: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (text, row) in rows.iter().zip(0..) {
            queue!(
                frame,
                MoveTo(0, row),
                Clear(ClearType::CurrentLine),
                Print(text),
                ResetColor
            )?;
        }
        let mut output = io::stdout().lock();
        output.write_all(&frame)?;
        output.flush()
    }

    /// Calls `handler` with each key, click and resize, on a thread of its own.
    /// An error is the last that it gets.
    pub fn on_event(&self, handler: impl Fn(io::Result<Event>) + Send + 'static) {
        thread::spawn(move || {
            loop {
                match event::read() {
                    // Windows also reports a key that is let go.
                    Ok(Event::Key(key)) if key.is_release() => {}
                    Ok(event) => handler(Ok(event)),
                    Err(error) => return handler(Err(error)),
                }
            }
        });
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_then(|| ());
    }
}

fn take_over() -> io::Result<()> {
    let mut output = io::stdout().lock();
    terminal::enable_raw_mode()?;
    term::mute_notices(true);
    execute!(output, EnterAlternateScreen, DisableLineWrap, Hide)
}

/// Holds standard output until `finish` is done, so that no late frame undoes the work.
fn restore_then(finish: impl FnOnce()) {
    if !is_available() || !terminal::is_raw_mode_enabled().unwrap_or(true) {
        return finish();
    }
    let mut output = io::stdout().lock();
    // If the terminal has gone, there is nothing to restore.
    let _ = execute!(output, Show, EnableLineWrap, LeaveAlternateScreen);
    let _ = execute!(output, DisableMouseCapture);
    let _ = terminal::disable_raw_mode();
    term::mute_notices(false);
    finish();
}

#[cfg(test)]
mod tests;
