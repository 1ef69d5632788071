//! The file in which replies go to the grader.

use std::fs::File;
use std::io::Write;
use std::process;
use std::sync::{Mutex, PoisonError};

use protocol::Reply;

static FILE: Mutex<Option<File>> = Mutex::new(None);

pub(crate) fn open() {
    let file = File::options().append(true).open("replies");
    *FILE.lock().unwrap_or_else(PoisonError::into_inner) = file.ok();
}

pub(crate) fn send_bytes(bytes: &[u8]) {
    let mut file = FILE.lock().unwrap_or_else(PoisonError::into_inner);
    if file
        .as_mut()
        .is_none_or(|file| file.write_all(bytes).is_err())
    {
        process::abort();
    }
}

pub(crate) fn send(reply: Reply) {
    let mut bytes = Vec::new();
    reply.put(&mut bytes);
    send_bytes(&bytes);
}
