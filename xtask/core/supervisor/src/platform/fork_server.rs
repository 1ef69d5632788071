//! Linux: a program that starts once, and forks a child for each run.
//!
//! The harness is the other end, and `protocol` has what passes between the two.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::{Duration, Instant};

use protocol::{FORK_SERVER, ForkEnding, ForkRequest};

use super::unix::{self, Group};
use super::{Usage, system};
use crate::run::one_line_of_input;
use crate::watch::{Running, watch};
use crate::{Cancel, Captured, Launcher, ProcessLimits, ProcessOutput, Role};

/// How long a child that was killed may take to end.
const LONGEST_DEATH: Duration = Duration::from_secs(5);

/// A program that waits to fork. It is killed when this is dropped, and also when the
/// thread that started it ends.
pub struct ForkServer {
    group: Group,
    limits: ProcessLimits,
    socket: UnixStream,
    /// Its children share these two, one child after another.
    input: PipeReader,
    output: PipeReader,
}

impl ForkServer {
    /// Starts `command` as a server. Its children inherit the rlimits made from `limits`.
    pub fn start(
        mut command: Command,
        launcher: Launcher,
        limits: ProcessLimits,
    ) -> io::Result<ForkServer> {
        let input = one_line_of_input()?;
        let (output, sink) = io::pipe()?;
        let (socket, other_end) = UnixStream::pair()?;
        command.arg(FORK_SERVER).stdin(input.try_clone()?);
        command.stdout(OwnedFd::from(other_end)).stderr(sink);
        let role = Role::ForkServer;
        Ok(ForkServer {
            group: Group::spawn(command, launcher, ProcessLimits { role, ..limits })?,
            limits,
            socket,
            input,
            output,
        })
    }

    /// False if its rlimits are too tight for `limits`, or an earlier child has used up the input.
    pub fn can_run(&self, limits: ProcessLimits) -> bool {
        limits.time <= self.limits.time
            && limits.memory <= self.limits.memory
            && unread_bytes(&self.input).is_ok_and(|count| count > 0)
    }

    /// As [`run`](crate::run), for a child with these arguments. After an error the
    /// server is of no more use.
    pub fn run(
        &mut self,
        arguments: &[String],
        limits: ProcessLimits,
        is_loaded: &dyn Fn() -> bool,
        cancel: &Cancel,
    ) -> io::Result<ProcessOutput> {
        let request = ForkRequest {
            filter: system::filter_for_a_forked_child(),
            arguments: arguments.to_vec(),
        };
        self.socket.write_all(&request.to_bytes())?;
        let mut child = Child {
            server: self,
            kept_output: limits.kept_output,
            output: Captured::default(),
            news: Vec::new(),
        };
        let stopped = watch(&mut child, limits, is_loaded, cancel)?;
        let ForkEnding { status, cpu } = child.finish()?;
        Ok(ProcessOutput {
            ending: stopped.unwrap_or(unix::ending(status)),
            output: child.output,
            read_input: unread_bytes(&self.input)? == 0,
            cpu,
        })
    }
}

struct Child<'a> {
    server: &'a mut ForkServer,
    kept_output: usize,
    output: Captured,
    /// What the server has said of it so far: its id, and then its ending.
    news: Vec<u8>,
}

impl Child<'_> {
    fn id(&self) -> Option<libc::pid_t> {
        Some(libc::pid_t::from_ne_bytes(*self.news.first_chunk()?))
    }

    fn ending(&self) -> Option<ForkEnding> {
        ForkEnding::from_bytes(self.news.get(size_of::<libc::pid_t>()..)?)
    }

    /// Kills it if it is still running, and takes the last of its output.
    fn finish(&mut self) -> io::Result<ForkEnding> {
        let deadline = Instant::now() + LONGEST_DEATH;
        while Instant::now() < deadline {
            if let Some(ending) = self.ending() {
                self.read_output()?;
                return Ok(ending);
            }
            if let Some(id) = self.id() {
                self.server.group.kill_member(id);
            }
            self.has_ended(Duration::from_millis(10))?;
        }
        Err(io::ErrorKind::TimedOut.into())
    }

    fn read_output(&mut self) -> io::Result<()> {
        let mut bytes = vec![0; unread_bytes(&self.server.output)?];
        self.server.output.read_exact(&mut bytes)?;
        self.output.push(&bytes, self.kept_output);
        Ok(())
    }

    fn read_news(&mut self) -> io::Result<()> {
        let mut bytes = [0; 16];
        match self.server.socket.read(&mut bytes)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            length => self.news.extend(&bytes[..length]),
        }
        Ok(())
    }
}

impl Running for Child<'_> {
    fn has_ended(&mut self, patience: Duration) -> io::Result<bool> {
        let files = [
            self.server.output.as_raw_fd(),
            self.server.socket.as_raw_fd(),
        ];
        let [has_output, has_news] = wait_to_read(files, patience);
        if has_output {
            self.read_output()?;
        }
        if has_news {
            self.read_news()?;
        }
        Ok(self.ending().is_some())
    }

    fn usage(&mut self) -> io::Result<Usage> {
        let mut usage = self.id().and_then(system::usage).unwrap_or_default();
        // A child that has ended is not asleep while the server waits for a core to say so.
        usage.is_running = usage.is_running || self.server.group.usage()?.is_running;
        Ok(usage)
    }

    fn bytes_printed(&self) -> u64 {
        self.output.length
    }
}

/// Which of `files` have something to read, or have been closed, within `patience`.
fn wait_to_read(files: [RawFd; 2], patience: Duration) -> [bool; 2] {
    let mut polled = files.map(|fd| libc::pollfd {
        fd,
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the pointer is to two live values. A call that fails leaves them as they are.
    unsafe { libc::poll(polled.as_mut_ptr(), 2, patience.as_millis() as libc::c_int) };
    polled.map(|file| file.revents != 0)
}

fn unread_bytes(pipe: &PipeReader) -> io::Result<usize> {
    let mut count: libc::c_int = 0;
    // SAFETY: the file is open, and this request writes one `int`.
    if unsafe { libc::ioctl(pipe.as_raw_fd(), libc::FIONREAD, &mut count) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(count as usize)
}
