//! Plays a trace in the terminal, a step at a time.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use tui::event::KeyCode;

use super::model::{Tone, Trace};
use super::text;
use crate::keyboard::{self, Input};
use crate::pager::{Pager, key_line};

const STEP_EVERY: Duration = Duration::from_millis(300);

pub fn play(trace: &Trace, mut pager: Pager) -> Result<()> {
    let (sender, inputs) = mpsc::channel::<Input>();
    keyboard::send_keys(&pager.screen, sender);
    let last = trace.frames.len() - 1;
    let (mut at, mut is_playing) = (0, false);
    loop {
        is_playing &= at < last;
        pager.draw(&page(trace, at), &footer(at, last, is_playing))?;
        let input = if is_playing {
            inputs.recv_timeout(STEP_EVERY).ok()
        } else {
            Some(inputs.recv()?)
        };
        let key = match input {
            None => {
                at += 1;
                continue;
            }
            Some(Input::Quit | Input::Key(KeyCode::Char('q') | KeyCode::Esc)) => return Ok(()),
            Some(Input::Key(key)) => key,
            Some(_) => continue,
        };
        pager.scroll(key);
        is_playing = key == KeyCode::Char(' ') && !is_playing;
        let is_marked = |&step: &usize| trace.frames[step].tone != Tone::Plain;
        at = match key {
            KeyCode::Right | KeyCode::Enter => last.min(at + 1),
            KeyCode::Left | KeyCode::Backspace => at.saturating_sub(1),
            KeyCode::Char('n') => (at + 1..last).find(is_marked).unwrap_or(last),
            KeyCode::Home | KeyCode::Char('b') => 0,
            KeyCode::End | KeyCode::Char('e') => last,
            KeyCode::Char(' ') if at == last => 0,
            _ => at,
        };
    }
}

fn page(trace: &Trace, at: usize) -> String {
    let caption = text::caption(&trace.frames[at]).to_string();
    let mut sections = vec![text::heading(trace), caption, text::picture(trace, at)];
    if at == trace.frames.len() - 1 {
        sections.push(text::ending(trace));
    }
    sections.join("\n\n")
}

fn footer(at: usize, last: usize, is_playing: bool) -> String {
    let keys = key_line(&[
        ("← →", "step"),
        ("Space", if is_playing { "pause" } else { "play" }),
        ("n", "next solution or fault"),
        ("b", "begin"),
        ("e", "end"),
        ("q", "quit"),
    ]);
    format!("step {at} of {last}\n{keys}")
}
