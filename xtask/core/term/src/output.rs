//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use supports_hyperlinks::Stream;

use crate::command::Exit;
use crate::label::Label;
use crate::text::printable;

static ARE_NOTICES_MUTED: AtomicBool = AtomicBool::new(false);

/// Prints a line of a command's result. A reader that has gone away is no error.
pub fn say(text: &str) -> Result<()> {
    enable_colour();
    say_bytes(format!("{text}\n").as_bytes())
}

/// As [`say`], for output that need not be text, such as a patch. It adds no newline.
pub fn say_bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("the output cannot be written. Check the disk that it goes to"),
    }
}

/// Prints the last line of a command that did its job.
pub fn finish(text: &str) -> Result<Exit> {
    say(text)?;
    Ok(Exit::Success)
}

/// Prints a remark on standard error. Only its first line is wrapped: the rest is
/// another program's output, or is laid out already.
pub fn tell(label: Label, text: &str) {
    let text = printable(text);
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let first = if io::stderr().is_terminal() {
        enable_colour();
        label.painted(first)
    } else {
        label.plain(first)
    };
    let _ = writeln!(io::stderr(), "{first}{rest}");
}

/// Says on standard error what is going on, unless a full-screen view is open.
pub fn notice(text: &str) {
    if !ARE_NOTICES_MUTED.load(Ordering::Relaxed) {
        let _ = writeln!(io::stderr(), "{text}");
    }
}

/// While a full-screen view is open, a notice would write over it.
pub fn mute_notices(are_muted: bool) {
    ARE_NOTICES_MUTED.store(are_muted, Ordering::Relaxed);
}

/// Makes the terminal obey colour codes, which an old Windows console has to be told.
pub fn enable_colour() {
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);
}

/// `text` with each mention of `shown` made a link to `file`, if standard output can show one.
pub fn with_links(text: &str, shown: &str, file: &Path) -> String {
    // VS Code finds paths by itself, with their line numbers, which a link would lose.
    if is_in_vs_code() || !supports_hyperlinks::on(Stream::Stdout) {
        return text.to_string();
    }
    let link = format!("\x1b]8;;{}\x1b\\{shown}\x1b]8;;\x1b\\", file_url(file));
    text.replace(shown, &link)
}

/// Whether this is the terminal inside VS Code.
pub fn is_in_vs_code() -> bool {
    env::var_os("TERM_PROGRAM").is_some_and(|name| name == "vscode")
}

fn file_url(file: &Path) -> String {
    let mut url = "file://".to_string();
    if cfg!(windows) {
        url.push('/');
    }
    for &byte in file.as_os_str().as_encoded_bytes() {
        match char::from(byte) {
            symbol if std::path::is_separator(symbol) => url.push('/'),
            symbol if symbol.is_ascii_alphanumeric() || ":._-".contains(symbol) => url.push(symbol),
            _ => url += &format!("%{byte:02X}"),
        }
    }
    url
}
