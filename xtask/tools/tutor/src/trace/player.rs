//! Plays a trace in the terminal, a step at a time.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use tui::event::KeyCode;

use super::model::{Step, Tone, Trace};
use super::screen;
use crate::keyboard::{self, Input};
use crate::pager::{Pager, key_line};

const STEP_EVERY: Duration = Duration::from_millis(300);

pub struct Player {
    trace: Trace,
    at: usize,
    is_playing: bool,
}

pub fn play(player: Player, mut pager: Pager) -> Result<()> {
    let (sender, inputs) = mpsc::channel::<Input>();
    keyboard::on_input(&pager.screen, move |input| drop(sender.send(input)));
    player.run(&mut pager, &inputs, Some)?;
    Ok(())
}

impl Player {
    pub fn new(trace: Trace) -> Player {
        Player {
            trace,
            at: 0,
            is_playing: false,
        }
    }

    /// Plays until the student leaves, and gives the input that ended it.
    /// `input_of` sees every event, and picks out those that come from the student.
    pub fn run<E>(
        mut self,
        pager: &mut Pager,
        events: &Receiver<E>,
        mut input_of: impl FnMut(E) -> Option<Input>,
    ) -> Result<Input> {
        pager.scroll_past("");
        loop {
            self.is_playing &= self.at < self.last();
            self.draw(pager)?;
            let event = if self.is_playing {
                events.recv_timeout(STEP_EVERY).ok()
            } else {
                Some(events.recv()?)
            };
            match event.map(&mut input_of) {
                None => self.at += 1,
                Some(Some(
                    input @ (Input::Quit | Input::Key(KeyCode::Char('q') | KeyCode::Esc)),
                )) => return Ok(input),
                Some(Some(Input::Key(key))) => {
                    pager.scroll(key);
                    self.press(key);
                }
                Some(_) => {}
            }
        }
    }

    fn last(&self) -> usize {
        self.trace.steps.len() - 1
    }

    /// Only a search has dead ends and removals.
    fn has_retreats(&self) -> bool {
        self.trace
            .steps
            .iter()
            .any(|step| step.tone == Tone::Retreat)
    }

    fn press(&mut self, key: KeyCode) {
        let (at, last, steps) = (self.at, self.last(), &self.trace.steps);
        let next = |wanted: &dyn Fn(&Step) -> bool| {
            (at + 1..last)
                .find(|&step| wanted(&steps[step]))
                .unwrap_or(last)
        };
        let has_retreats = self.has_retreats();
        let depth = steps[at].depth.max(1);
        let end_of_call = steps[at].call.and_then(|call| self.trace.calls[call].end);
        self.is_playing = key == KeyCode::Char(' ') && !self.is_playing;
        self.at = match key {
            KeyCode::Right | KeyCode::Enter => last.min(at + 1),
            KeyCode::Left | KeyCode::Backspace => at.saturating_sub(1),
            KeyCode::Char('o') => next(&|step| step.depth <= depth),
            KeyCode::Char('p') => (0..at)
                .rfind(|&step| steps[step].depth <= depth)
                .unwrap_or(0),
            KeyCode::Char('u') => end_of_call.map_or(last, |end| last.min(end + 1)),
            KeyCode::Char('n') => next(&|step| matches!(step.tone, Tone::Solution | Tone::Fault)),
            KeyCode::Char('d') if has_retreats => next(&|step| step.tone == Tone::Retreat),
            KeyCode::Home | KeyCode::Char('b') => 0,
            KeyCode::End | KeyCode::Char('e') => last,
            KeyCode::Char(' ') if at == last => 0,
            _ => at,
        };
    }

    fn draw(&self, pager: &mut Pager) -> io::Result<()> {
        let steps = key_line(&[
            ("← →", "step"),
            ("o", "over"),
            ("p", "back over"),
            ("u", "out"),
            ("Space", if self.is_playing { "pause" } else { "play" }),
        ]);
        let mut others = vec![
            ("n", "solution or fault"),
            ("d", "dead end or removal"),
            ("b", "begin"),
            ("e", "end"),
            ("q", "quit"),
        ];
        others.retain(|(key, _)| *key != "d" || self.has_retreats());
        let others = key_line(&others);
        let count = format!("step {} of {}", self.at, self.last());
        pager.draw(
            &screen::page(&self.trace, self.at),
            &format!("{count:<21}{steps}\n{others}"),
        )
    }
}
