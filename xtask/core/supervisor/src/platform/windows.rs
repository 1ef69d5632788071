//! Job objects, on Windows. Closing a job kills all that is in it, on Ctrl-C too.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{self, Child, Command};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::{
    DBG_TERMINATE_PROCESS, STATUS_COMMITMENT_LIMIT, STATUS_CONTROL_C_EXIT, STATUS_IN_PAGE_ERROR,
    TRUE,
};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, DETACHED_PROCESS};
use windows_sys::core::BOOL;

use super::Usage;
use crate::limits::{Ending, Launcher, ProcessLimits, Role};
use crate::threads;

/// Windows does not say whether a process waits for a core. One that has used no
/// processor time for this long is taken to be asleep.
const STILL_MEANS_ASLEEP: Duration = Duration::from_millis(250);

pub(crate) struct Group {
    job: OwnedHandle,
    child: Child,
    role: Role,
    last_progress: (Duration, Instant),
}

impl Group {
    pub(crate) fn spawn(
        mut command: Command,
        _: Launcher,
        limits: ProcessLimits,
    ) -> io::Result<Group> {
        command.creation_flags(match limits.role {
            // If we have no console, Windows would start one for it, as a second process in its
            // job.
            Role::Student => DETACHED_PROCESS,
            // Keeps Ctrl-C from it. Were it detached, its linker would open a window.
            Role::Compiler => CREATE_NEW_PROCESS_GROUP,
        });
        let job = new_job(limits.reserved_memory)?;
        let mut child = command.spawn()?;
        // SAFETY: both handles are open.
        let assigned = checked(unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle())
        });
        // A program that is ending already cannot join a job, and needs none.
        if let Err(error) = assigned
            && !ends_soon(&mut child)?
        {
            child.kill()?;
            return Err(io::Error::other(format!(
                "Windows would not put it in a job object, which keeps its limits: {error}"
            )));
        }
        Ok(Group {
            job,
            child,
            role: limits.role,
            last_progress: (Duration::ZERO, Instant::now()),
        })
    }

    pub(crate) fn usage(&mut self) -> io::Result<Usage> {
        let accounts = self.accounts()?;
        let hundreds_of_nanos = accounts.TotalUserTime + accounts.TotalKernelTime;
        let cpu = Duration::from_nanos(hundreds_of_nanos as u64 * 100);
        if cpu > self.last_progress.0 {
            self.last_progress = (cpu, Instant::now());
        }
        let limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.query(JobObjectExtendedLimitInformation)?;
        Ok(Usage {
            cpu,
            memory: limits.PeakProcessMemoryUsed as u64,
            is_running: self.last_progress.1.elapsed() < STILL_MEANS_ASLEEP,
        })
    }

    pub(crate) fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// Kills whatever is left, and gives the leader's ending, processor time and peak memory.
    pub(crate) fn finish(mut self) -> io::Result<(Ending, Usage)> {
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let status = self.child.wait()?;
        let ending = if self.role == Role::Student && self.accounts()?.TotalProcesses > 1 {
            Ending::Spawned
        } else {
            status.code().map_or(Ending::Crashed, ending)
        };
        Ok((ending, self.usage()?))
    }

    fn accounts(&self) -> io::Result<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        self.query(JobObjectBasicAccountingInformation)
    }

    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> io::Result<T> {
        let mut value = T::default();
        let (buffer, size) = ((&raw mut value).cast(), size_of::<T>() as u32);
        let job = self.job.as_raw_handle();
        // SAFETY: the buffer is a live `T` of that size, which is plain numbers.
        checked(unsafe { QueryInformationJobObject(job, class, buffer, size, ptr::null_mut()) })?;
        Ok(value)
    }
}

fn ending(status: i32) -> Ending {
    match status {
        DBG_TERMINATE_PROCESS
        | STATUS_COMMITMENT_LIMIT
        | STATUS_CONTROL_C_EXIT
        | STATUS_IN_PAGE_ERROR => Ending::Killed,
        // The system's own errors start with this digit. `exit(-1)` starts with F.
        _ if status as u32 >> 28 == 0xC => Ending::Crashed,
        _ => Ending::Exited(status),
    }
}

fn ends_soon(child: &mut Child) -> io::Result<bool> {
    for _ in 0..100 {
        if child.try_wait()?.is_some() {
            return Ok(true);
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(false)
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

fn new_job(reserved_memory: u64) -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null.
    let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
    if job.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and nothing else owns it.
    let job = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = reserved_memory.try_into().unwrap_or(usize::MAX);
    let (buffer, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
    let class = JobObjectExtendedLimitInformation;
    // SAFETY: the handle is open, and the buffer is live and of that size.
    checked(unsafe { SetInformationJobObject(job.as_raw_handle(), class, buffer, size) })?;
    Ok(job)
}

/// The system closes every job when this process ends, which kills what is in it.
pub(crate) fn terminate(_event: i32) {
    process::exit(STATUS_CONTROL_C_EXIT);
}

/// Calls `handler` on Ctrl-C and Ctrl-Break. A closing console ends the process regardless.
pub(crate) fn on_termination(mut handler: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    static LISTENERS: Mutex<Vec<Sender<i32>>> = Mutex::new(Vec::new());
    extern "system" fn tell_listeners(event: u32) -> BOOL {
        for listener in LISTENERS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
        {
            let _ = listener.send(event as i32);
        }
        TRUE
    }
    let (sender, events) = mpsc::channel();
    LISTENERS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(sender);
    threads::spawn(move || events.into_iter().for_each(&mut handler))?;
    // SAFETY: the function has the type that Windows calls, and lasts as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(tell_listeners), TRUE) })
}

/// Runs `command` on this process's terminal, and exits with its status.
/// It returns only if `command` cannot be run.
pub fn hand_over(mut command: Command) -> io::Error {
    // Ctrl-C reaches both processes. This one must wait, or the prompt returns over the other's
    // screen.
    match on_termination(|_| {}).and_then(|()| command.status()) {
        Ok(status) => process::exit(status.code().unwrap_or(2)),
        Err(error) => error,
    }
}
