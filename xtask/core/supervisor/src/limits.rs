//! What a program may use, who enforces that, and how it can end.

use std::time::Duration;

/// Whose code is being run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A student's: it may not start processes.
    Student,
    /// The compiler, which starts a linker and waits for it.
    Compiler,
}

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct ProcessLimits {
    /// Whose code it is.
    pub role: Role,
    /// Time spent computing or asleep. Time spent waiting for a core does not
    /// count, so a busy machine changes no verdict.
    pub time: Duration,
    /// How much of that time may pass with no progress.
    pub time_without_progress: Duration,
    /// The most bytes of memory in use at any moment.
    pub memory: u64,
    /// Bytes that the kernel lets it reserve, used or not. This holds while we are suspended.
    pub reserved_memory: u64,
    /// Bytes of output to keep.
    pub kept_output: usize,
}

/// What a command's program is, which decides who sets the kernel's limits.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Launcher {
    /// The supervised program itself. The supervisor sets the limits.
    None,
    /// The kit's sandbox. It is told the limits, and sets them before it starts the program.
    Own,
    /// Another launcher. The supervisor sets the limits, and the program inherits them.
    External,
}

impl Launcher {
    /// If this variable is set, a probe of the kit's sandbox prints [`Launcher::IDENTITY`].
    pub const IDENTIFY: &str = "QUEENS_LAUNCHER_IDENTIFY";
    /// How the kit's sandbox is told from any other launcher, whatever its file is called.
    pub const IDENTITY: &str = "queens-sandbox, which applies its own limits";
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By an abort or a signal.
    Crashed,
    /// Something else on the machine ended or stopped it, as the system does when memory runs out.
    Killed,
    /// It started another process, or tried to.
    Spawned,
    /// It ran out of time, mostly computing.
    Busy,
    /// It ran out of time, mostly asleep.
    Asleep,
    /// It used too much memory.
    Memory,
    /// It printed too much.
    Flooded,
    /// The caller stopped it.
    Cancelled,
}
