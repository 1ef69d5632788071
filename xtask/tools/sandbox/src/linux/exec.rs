//! Starts one program, from under a filter that lets that program start no other.

use std::ffi::{CString, OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::ffi::OsStringExt;
use std::{env, io, ptr};

/// A secret number. The filter allows `execve` only with it as a fourth argument,
/// which the kernel ignores. The new program starts with clean memory and
/// registers, so the secret is gone once it has been used.
#[derive(Clone, Copy)]
pub struct Ticket(pub u64);

impl Ticket {
    /// The index of the argument that carries it.
    pub const ARGUMENT: u8 = 3;

    pub fn random() -> Ticket {
        Ticket(RandomState::new().hash_one(0))
    }

    /// Makes this process `command`, with the same id and environment, or says why not.
    pub fn exec(self, command: &[OsString]) -> io::Error {
        let assignment = |(name, value): (OsString, OsString)| [name, value].join(OsStr::new("="));
        let arguments = c_strings(command.iter().cloned());
        let variables = c_strings(env::vars_os().map(assignment));
        let (argv, envp) = (pointers(&arguments), pointers(&variables));
        // SAFETY: both lists end with a null, and their strings outlive the call.
        unsafe {
            // Rust ignores this signal, and that would be inherited.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::syscall(
                libc::SYS_execve,
                argv[0],
                argv.as_ptr(),
                envp.as_ptr(),
                self.0,
            );
        }
        io::Error::last_os_error()
    }
}

fn c_strings(texts: impl Iterator<Item = OsString>) -> Vec<CString> {
    let convert = |text: OsString| CString::new(text.into_vec()).expect("it came as a C string");
    texts.map(convert).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const libc::c_char> {
    let starts = strings.iter().map(|string| string.as_ptr());
    starts.chain([ptr::null()]).collect()
}
