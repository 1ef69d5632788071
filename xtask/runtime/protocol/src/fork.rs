//! What passes between the supervisor and a fork server.
//!
//! The supervisor sends a [`ForkRequest`]. The server forks, and answers with the child's
//! process id and, once that has ended, a [`ForkEnding`].

use std::io::{self, Read};
use std::time::Duration;

use crate::bytes::{Reader, put_bytes};

/// As a program's only argument, this makes it a fork server.
pub const FORK_SERVER: &str = "--fork-server";

/// Asks for one child.
#[derive(Debug, PartialEq, Eq)]
pub struct ForkRequest {
    /// A seccomp filter, as the kernel reads it, that the child puts on itself first.
    pub filter: Vec<u8>,
    /// What the child takes for its command line.
    pub arguments: Vec<String>,
}

impl ForkRequest {
    /// Its length, and then its bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        put_bytes(&mut body, &self.filter);
        for argument in &self.arguments {
            put_bytes(&mut body, argument.as_bytes());
        }
        [body.len().to_ne_bytes().as_slice(), &body].concat()
    }

    /// Waits for the next request.
    pub fn read(mut stream: impl Read) -> io::Result<ForkRequest> {
        let mut length = [0; size_of::<usize>()];
        stream.read_exact(&mut length)?;
        let mut body = vec![0; usize::from_ne_bytes(length)];
        stream.read_exact(&mut body)?;
        ForkRequest::take(&mut Reader::new(&body)).ok_or(io::ErrorKind::InvalidData.into())
    }

    fn take(reader: &mut Reader) -> Option<ForkRequest> {
        let filter = reader.bytes()?.to_vec();
        let mut arguments = Vec::new();
        while !reader.is_empty() {
            arguments.push(reader.text()?);
        }
        Some(ForkRequest { filter, arguments })
    }
}

/// How a child ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ForkEnding {
    /// Its status, as `wait` gives it.
    pub status: i32,
    /// The processor time that it used.
    pub cpu: Duration,
}

impl ForkEnding {
    /// Its bytes.
    pub fn to_bytes(self) -> Vec<u8> {
        let micros = self.cpu.as_micros() as u64;
        [self.status.to_ne_bytes().as_slice(), &micros.to_ne_bytes()].concat()
    }

    /// `None` until all of its bytes are there.
    pub fn from_bytes(bytes: &[u8]) -> Option<ForkEnding> {
        let (status, micros) = bytes.split_first_chunk()?;
        Some(ForkEnding {
            status: i32::from_ne_bytes(*status),
            cpu: Duration::from_micros(u64::from_ne_bytes(*micros.first_chunk()?)),
        })
    }
}
