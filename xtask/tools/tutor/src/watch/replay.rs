//! The key `t`: a trace of the exercise on show, inside `watch`.

use std::sync::mpsc::Receiver;

use anyhow::Result;
use tui::event::KeyCode;

use super::display::Display;
use super::event::Event;
use super::state::State;
use super::worker::Worker;
use crate::call::Request;
use crate::keyboard::Input;
use crate::trace::{self, Outcome, Player};

/// Gives the input that ended the trace. With nothing to trace, the page says why already.
pub fn show(
    state: &mut State,
    display: &mut Display,
    events: &Receiver<Event>,
    worker: &mut Worker,
) -> Result<Input> {
    let Some(index) = state.current().or(state.passed()) else {
        return Ok(Input::Redraw);
    };
    let entry = &mut state.entries[index];
    let Some(Ok(report)) = &entry.verdict else {
        return Ok(Input::Redraw);
    };
    display.announce("Recording the call …")?;
    let recording = Request::of_report(
        state.grader,
        "trace",
        entry.exercise,
        entry.work.clone(),
        report,
    )
    .and_then(|request| trace::record(state.grader, &request));
    let trace = match recording {
        Ok(Outcome::Traced(trace)) => trace,
        Ok(_) => return Ok(Input::Redraw),
        // Shown like an error in grading, so that `watch` goes on.
        Err(error) => {
            entry.verdict = Some(Err(format!("{error:#}")));
            return Ok(Input::Redraw);
        }
    };
    let Some(pager) = display.pager() else {
        term::say(&format!("\n{}", trace::whole(&trace)))?;
        return Ok(Input::Redraw);
    };
    // A save that comes meanwhile is read at the first tick afterwards.
    let ending = Player::new(*trace).run(pager, events, |event| match event {
        Event::Input(input) => Some(input),
        Event::Edit(_) => Some(Input::Key(KeyCode::Char('e'))),
        Event::Done(done) => {
            worker.forget(&done.job);
            state.record(*done);
            None
        }
        Event::FilesChanged | Event::Tick => None,
    });
    pager.scroll_past("");
    ending
}
