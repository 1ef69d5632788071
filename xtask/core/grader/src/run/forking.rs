//! When a test's process may be forked from a server, which is quicker than spawning it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use anyhow::Result;
use files::Scratch;
use protocol::{CALLS_FILE, REPLIES_FILE};
use supervisor::platform::{self, ForkServer};
use supervisor::{Cancel, Launcher, ProcessLimits, Role};

use super::process::Launched;
use crate::build::Recipe;
use crate::environment::{Cancelled, Environment, unless_cancelled};

/// Code with one of these words is never forked. The first two can run it before `main`, and so
/// in the server, which may start processes, and whose state every test inherits. `as_fd` can
/// change the pipes that all tests share. The last two bring in text that we have not read.
const WAYS_TO_REACH_THE_SERVER: &[&str] = &["unsafe", "global_asm", "as_fd", "include", "path"];

/// A program's idle servers. Each thread has its own, since a server dies with the thread
/// that started it.
#[derive(Default)]
pub(super) struct ForkServers(Mutex<HashMap<ThreadId, Server>>);

pub(super) struct Server {
    process: ForkServer,
    /// Where each of its children runs. It is empty between two of them.
    dir: Scratch,
}

impl ForkServers {
    fn lock(&self) -> MutexGuard<'_, HashMap<ThreadId, Server>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has a forked process answer `calls`. `None` if the process must be spawned instead,
    /// which also finds the cause of anything that went wrong here.
    pub(super) fn fork(
        &self,
        start_server: impl FnOnce() -> Option<Server>,
        arguments: &[String],
        calls: &[u8],
        limits: ProcessLimits,
        cancel: &Cancel,
    ) -> Result<Option<Launched>> {
        let thread = thread::current().id();
        let idle = self.lock().remove(&thread);
        let idle = idle.filter(|server| server.process.can_run(limits));
        let Some(mut server) = idle.or_else(start_server) else {
            return Ok(None);
        };
        let launched = Launched::new(&server.dir, calls, |is_loaded| {
            unless_cancelled(server.process.run(arguments, limits, is_loaded, cancel)?)
        });
        match launched {
            Ok(launched) => {
                if server.clean_up() {
                    self.lock().insert(thread, server);
                }
                Ok(Some(launched))
            }
            Err(error) if error.is::<Cancelled>() => Err(error),
            Err(_) => Ok(None),
        }
    }
}

impl Server {
    /// Starts the program that `recipe` left in `built`, if it may be forked.
    pub(super) fn start(
        environment: &Environment,
        recipe: &Recipe,
        built: &Path,
        limits: ProcessLimits,
    ) -> Option<Server> {
        let launcher = environment.launcher();
        if !platform::HAS_FORK_SERVER
            || launcher == Launcher::External
            || !recipe.companions.is_empty()
            || recipe.work.may_contain(WAYS_TO_REACH_THE_SERVER)
        {
            return None;
        }
        let dir = environment.cache.scratch().ok()?;
        let command = environment.program(built, dir.path(), Role::ForkServer);
        let process = ForkServer::start(command, launcher, limits).ok()?;
        Some(Server { process, dir })
    }

    /// Deletes the harness's two files, and says whether that left the folder empty.
    fn clean_up(&self) -> bool {
        let dir = self.dir.path();
        let delete = |name| fs::remove_file(dir.join(name)).is_ok();
        delete(CALLS_FILE)
            && delete(REPLIES_FILE)
            && fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_none())
    }
}
