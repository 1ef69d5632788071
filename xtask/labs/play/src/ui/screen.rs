//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::{panic, process};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::style::Colored;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;
use ratatui::{Frame, Terminal};

/// The status of any Rust program that panics.
const PANIC_STATUS: i32 = 101;

pub struct Screen(Terminal<CrosstermBackend<BufWriter<Stdout>>>);

impl Screen {
    pub fn open() -> io::Result<Screen> {
        restore_on_panic();
        #[cfg(unix)]
        restore_on_signal()?;
        let _one_writer = io::stdout().lock();
        // Made first, so that its `drop` undoes a set-up that fails half way.
        let screen = Screen(Terminal::new(CrosstermBackend::new(BufWriter::new(
            io::stdout(),
        )))?);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let _one_writer = io::stdout().lock();
        let paint = |frame: &mut Frame| {
            paint(frame);
            // Under NO_COLOR, crossterm turns a colour into a reset, which wipes bold and dim too.
            if Colored::ansi_color_disabled_memoized() {
                let window = frame.area();
                frame.buffer_mut().set_style(window, Color::Reset);
            }
        };
        self.0.draw(paint).map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_then(|| ());
    }
}

/// Holds standard output until `finish` is done, so that no late frame undoes the work.
fn restore_then(finish: impl FnOnce()) {
    let mut output = io::stdout().lock();
    // If the terminal has gone, there is nothing to restore.
    let _ = execute!(
        output,
        DisableMouseCapture,
        LeaveAlternateScreen,
        cursor::Show
    );
    let _ = terminal::disable_raw_mode();
    finish();
}

/// A panic on any thread ends the game, with its message on the normal screen.
fn restore_on_panic() {
    let print_message = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore_then(|| {
            print_message(panic);
            process::exit(PANIC_STATUS);
        });
    }));
}

#[cfg(unix)]
fn restore_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            restore_then(|| drop(emulate_default_handler(signal)));
        }
    });
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::{env, process::Command, thread};

    use super::*;

    /// The test runs itself again in a terminal, with this set, to do the panicking.
    const INNER_RUN: &str = "QUEENS_TEST_PANIC";

    #[test]
    fn a_panic_on_any_thread_restores_the_terminal() {
        if env::var_os(INNER_RUN).is_some() {
            let mut screen = Screen::open().unwrap();
            screen.draw(|_| ()).unwrap();
            let _ = thread::spawn(|| panic!("a deliberate fault")).join();
            return;
        }
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]);
        command.env(INNER_RUN, "1").env("RUST_BACKTRACE", "0");
        let mut terminal = queens_test_terminal::Terminal::spawn(&command, 24, 80);
        assert_eq!(terminal.wait_for_exit().exit_code(), PANIC_STATUS as u32);
        assert!(terminal.is_restored());
        assert!(terminal.screen().contains("a deliberate fault"));
    }
}
