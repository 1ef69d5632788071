//! Downloads the crates of every command ahead of need, so that all of them work offline.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal};
use std::process::Stdio;
use std::time::{SystemTime, UNIX_EPOCH};

use files::Cache;

use crate::workspace::{Workspace, cargo};

const KIND: &str = "fetched";
const DONE: &str = "done";

/// Runs `cargo fetch`, once for each `Cargo.lock`. A failure is no error, and is tried
/// again only in the next hour, since a network that swallows requests makes it slow.
pub fn prefetch(workspace: &Workspace) {
    let Ok(cache) = Cache::open() else {
        return;
    };
    let lock = files::read(&workspace.root.join("Cargo.lock")).ok();
    let mut hasher = DefaultHasher::new();
    (lock, env::var_os("CARGO_HOME")).hash(&mut hasher);
    let key = hasher.finish();

    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    let this_hour = (since_epoch.unwrap_or_default().as_secs() / 3600).to_string();
    let last_try = cache.read(KIND, key).unwrap_or_default();
    if last_try == DONE.as_bytes() || last_try == this_hour.as_bytes() {
        return;
    }
    if io::stderr().is_terminal() {
        term::notice(
            "\nDownloading what the other commands need to work offline. This happens once.",
        );
    }
    let mut fetch = cargo();
    fetch.current_dir(&workspace.root);
    fetch.args(["fetch", "--target=host-tuple"]);
    fetch.args(["--config=net.retry=0", "--config=http.timeout=10"]);
    let status = fetch.stdout(Stdio::null()).stderr(Stdio::null()).status();
    let is_done = status.is_ok_and(|status| status.success());
    cache.write(
        KIND,
        key,
        if is_done { DONE } else { &this_hour }.as_bytes(),
    );
}
