//! Runs a program in a real pseudo-terminal, so that a test can use it as a
//! person would: type, click, resize the window and read the screen.
//!
//! Whatever goes wrong is a panic, which shows the screen at that moment.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

pub use nix::sys::signal::Signal;
use nix::sys::signal::{kill, killpg};
use nix::sys::termios::Termios;
use nix::unistd::Pid;
pub use portable_pty::ExitStatus;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// What a terminal sends for the keys that are not letters.
#[allow(missing_docs)]
pub mod key {
    pub const UP: &str = "\x1b[A";
    pub const DOWN: &str = "\x1b[B";
    pub const RIGHT: &str = "\x1b[C";
    pub const LEFT: &str = "\x1b[D";
    pub const ENTER: &str = "\r";
    pub const ESCAPE: &str = "\x1b";
    pub const CTRL_C: &str = "\x03";
}

/// Only a failing test waits this long, so it can suit the busiest machine.
const PATIENCE: Duration = Duration::from_secs(120);
const TICK: Duration = Duration::from_millis(10);

/// A running program and the window that it draws in. Dropping it ends the program.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    device: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    first_settings: Termios,
}

impl Terminal {
    /// Starts `command`, with its arguments, variables and folder, in a window of this size.
    #[track_caller]
    pub fn spawn(command: &Command, rows: u16, columns: u16) -> Terminal {
        let pty = native_pty_system().openpty(pty_size(rows, columns));
        let pty = pty.expect("a pseudo-terminal opens");
        let device = pty.master;
        let first_settings = device.get_termios().expect("it has settings");
        let child = pty.slave.spawn_command(translate(command));
        Terminal {
            child: child.expect("the program starts"),
            keyboard: device.take_writer().expect("it can be written"),
            output: read_in_background(device.try_clone_reader().expect("it can be read")),
            emulator: vt100::Parser::new(not_zero(rows), not_zero(columns), 0),
            device,
            first_settings,
        }
    }

    /// Types `keys`: text, or one of [`key`].
    #[track_caller]
    pub fn send(&mut self, keys: &str) {
        let sent = self.keyboard.write_all(keys.as_bytes());
        sent.expect("the terminal takes input");
    }

    /// Clicks the left button on a cell of the window, counted from 0.
    #[track_caller]
    pub fn click(&mut self, row: u16, column: u16) {
        let encoding = self.emulator.screen().mouse_protocol_encoding();
        assert!(
            self.reports_mouse() && encoding == vt100::MouseProtocolEncoding::Sgr,
            "the program has not asked for mouse clicks"
        );
        let (x, y) = (column + 1, row + 1);
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    }

    /// Changes the size of the window, which tells the program.
    #[track_caller]
    pub fn resize(&mut self, rows: u16, columns: u16) {
        self.emulator.set_size(not_zero(rows), not_zero(columns));
        let resized = self.device.resize(pty_size(rows, columns));
        resized.expect("the window resizes");
    }

    /// Sends `signal` to the program alone, as `kill` does.
    #[track_caller]
    pub fn signal(&self, signal: Signal) {
        kill(self.pid(), signal).expect("the program is running");
    }

    /// The text in the window as of the last wait, one line for each row.
    pub fn screen(&self) -> String {
        let screen = self.emulator.screen();
        let rows: Vec<String> = screen.rows(0, screen.size().1.get()).collect();
        rows.join("\n")
    }

    /// The row and column where `text` first appears. Each character counts as one cell.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        self.screen().lines().zip(0..).find_map(|(line, row)| {
            let before = &line[..line.find(text)?];
            Some((row, before.chars().count() as u16))
        })
    }

    /// Waits until the window shows `text`, and returns the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(&format!("{text:?}"), |screen| screen.contains(text))
    }

    /// Waits until `is_ready` accepts the screen, and returns it. `what` names it in a failure.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_ready: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        let mut is_open = true;
        loop {
            let screen = self.screen();
            if is_ready(&screen) {
                return screen;
            }
            assert!(is_open, "the program ended before {what}:\n{screen}");
            assert!(Instant::now() < deadline, "never saw {what}:\n{screen}");
            is_open = self.take_output();
        }
    }

    /// Waits until the program has ended and all its output is on the screen.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if !self.take_output() {
                match self.child.try_wait().expect("the program has a status") {
                    Some(status) => return status,
                    None => thread::sleep(TICK),
                }
            }
        }
        panic!("the program, or a child, did not end:\n{}", self.screen());
    }

    /// Whether a shell could carry on here: the first settings (no raw mode),
    /// the main screen, a visible cursor and no mouse reports.
    pub fn is_restored(&self) -> bool {
        let modes = |of: &Termios| (of.input_flags, of.output_flags, of.local_flags);
        let screen = self.emulator.screen();
        self.device.get_termios().as_ref().map(modes) == Some(modes(&self.first_settings))
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !self.reports_mouse()
    }

    /// The program's process id.
    pub fn process_id(&self) -> u32 {
        self.child.process_id().expect("a process has an id")
    }

    fn reports_mouse(&self) -> bool {
        self.emulator.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.process_id() as i32)
    }

    /// Draws the next piece of output, if one comes soon. False once no more can come.
    fn take_output(&mut self) -> bool {
        match self.output.recv_timeout(TICK) {
            Ok(bytes) => self.emulator.process(&bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return false,
        }
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // The program leads a process group of its own, so its children go too.
            let _ = killpg(self.pid(), Signal::SIGKILL);
            let _ = self.child.wait();
        }
    }
}

fn translate(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    builder.env("TERM", "xterm-256color");
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => builder.env(name, value),
            None => builder.env_remove(name),
        }
    }
    // Left alone, `portable_pty` starts in the home folder.
    builder.cwd(command.get_current_dir().unwrap_or(".".as_ref()));
    builder
}

fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

fn pty_size(rows: u16, cols: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn not_zero(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).expect("a window has at least one row and one column")
}
