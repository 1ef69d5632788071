//! The file in which replies go to the grader.

use std::fs::File;
use std::io::{self, Write};
use std::process;
use std::sync::{Mutex, PoisonError};

use protocol::{MACHINE_FAULT, READY, REPLIES_FILE, Reply};

static FILE: Mutex<Option<File>> = Mutex::new(None);

pub(crate) fn open() {
    let file = or_give_up(
        File::options().append(true).open(REPLIES_FILE),
        "its answers cannot be written",
    );
    *FILE.lock().unwrap_or_else(PoisonError::into_inner) = Some(file);
    send_bytes(READY);
}

pub(crate) fn send_bytes(bytes: &[u8]) {
    if let Some(file) = FILE.lock().unwrap_or_else(PoisonError::into_inner).as_mut() {
        or_give_up(file.write_all(bytes), "its answers cannot be written");
    }
}

pub(crate) fn or_give_up<T>(result: io::Result<T>, what: &str) -> T {
    result.unwrap_or_else(|error| give_up(&format!("{what}: {error}")))
}

/// Ends the process in a way that the grader does not take for the student's doing.
pub(crate) fn give_up(cause: &str) -> ! {
    let _ = writeln!(io::stderr(), "\n{MACHINE_FAULT}{cause}");
    process::exit(1)
}

pub(crate) fn send(reply: Reply) {
    let mut bytes = Vec::new();
    reply.put(&mut bytes);
    send_bytes(&bytes);
}
