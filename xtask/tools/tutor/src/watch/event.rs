//! All that can wake `watch`. There are two ways to hear of a save, and both only say "look now":
//! what the files hold decides.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::worker::Done;
use crate::keyboard::Input;

pub enum Event {
    /// Something in the folder of exercises has changed.
    FilesChanged,
    /// It is time to look at that folder anyway.
    Tick,
    Input(Input),
    /// The key `e`. No other key is read until this sender is dropped.
    Edit(Sender<()>),
    Done(Box<Done>),
}

const TICK: Duration = Duration::from_millis(500);

/// The quick way, for as long as the result is kept. Editors save by rename, so it
/// watches the folder and not the files. Where it fails, the ticks still work.
pub fn send_events(folder: &Path, sender: Sender<Event>) -> Option<RecommendedWatcher> {
    let tell = move |_: notify::Result<notify::Event>| {
        let _ = sender.send(Event::FilesChanged);
    };
    // This leaves out reads, or each look of ours would call for another.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(tell, config).ok()?;
    watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
    Some(watcher)
}

/// The sure way. Network folders and WSL2 send no events, and do not say so.
pub fn send_ticks(sender: Sender<Event>) {
    thread::spawn(move || {
        while sender.send(Event::Tick).is_ok() {
            thread::sleep(TICK);
        }
    });
}
