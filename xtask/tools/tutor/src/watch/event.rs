//! All that can wake `watch`.

use std::sync::mpsc::Sender;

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
