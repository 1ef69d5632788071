//! What the drawing thread waits for.

use std::io;

use queens_play::Survey;

pub enum Event {
    Input(io::Result<tui::event::Event>),
    Answer(Survey),
}
