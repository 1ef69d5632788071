//! Windows cannot fork, and the libraries of macOS are not safe to use after a fork.

use std::io;
use std::process::Command;

use crate::{Cancel, Launcher, ProcessLimits, ProcessOutput};

/// There is none on this system, so each run starts the program again.
pub enum ForkServer {}

impl ForkServer {
    /// Always an error.
    pub fn start(_: Command, _: Launcher, _: ProcessLimits) -> io::Result<ForkServer> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Never called, since there is no value of this type.
    pub fn can_run(&self, _: ProcessLimits) -> bool {
        match *self {}
    }

    /// Never called, since there is no value of this type.
    pub fn run(
        &mut self,
        _: &[String],
        _: ProcessLimits,
        _: &dyn Fn() -> bool,
        _: &Cancel,
    ) -> io::Result<ProcessOutput> {
        match *self {}
    }
}
