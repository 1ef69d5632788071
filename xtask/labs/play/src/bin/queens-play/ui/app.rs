//! The state of the full-screen game, and how each control changes it.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;

use queens_play::{Diagram, Square, Survey};

use super::controls::Control;
use super::worker::Job;
use crate::game::{Action, Game, Outcome, Undecided};
use crate::words;

pub struct App {
    game: Game,
    worker: Sender<Job>,
    /// Actions not yet played, since the first is on an undecided square.
    queue: VecDeque<Action>,
    /// That square.
    pub awaited: Option<Square>,
    pub is_paused: bool,
    pub cursor: Square,
    pub counts: bool,
    pub news: Outcome,
}

impl App {
    pub fn new(size: usize, worker: Sender<Job>) -> App {
        let mut app = App {
            game: Game::new(size),
            worker,
            queue: VecDeque::new(),
            awaited: None,
            is_paused: false,
            cursor: Square::default(),
            counts: false,
            news: Ok(String::new()),
        };
        app.ask_worker();
        app
    }

    pub fn survey(&self) -> &Survey {
        self.game.survey()
    }

    /// Whether more is about to be known of the position.
    pub fn is_working(&self) -> bool {
        let survey = self.survey();
        let is_counting = survey.size() <= Diagram::MAX_SIZE && survey.solutions().is_none();
        is_counting || (survey.undecided() > 0 && !self.is_paused)
    }

    pub fn learn(&mut self, survey: Survey) {
        self.game.learn(survey);
        self.play_queue();
    }

    pub fn handle(&mut self, control: Control) {
        let size = self.survey().size();
        match control {
            Control::Step(..) | Control::Choose if size == 0 => {}
            Control::Step(rows, columns) => {
                let step = |from: usize, by| from.saturating_add_signed(by).min(size - 1);
                let Square { row, column } = self.cursor;
                self.cursor = Square::new(step(row, rows), step(column, columns));
            }
            Control::Click(square) => {
                self.cursor = square;
                self.play(Action::Toggle(square));
            }
            Control::Choose => self.play(Action::Toggle(self.cursor)),
            Control::Play(action) => self.play(action),
            Control::Counts if size > Diagram::MAX_SIZE => self.news = Ok(words::no_counts()),
            Control::Counts => self.counts = !self.counts,
            Control::Stop if self.is_paused => self.ask_worker(),
            Control::Stop if size > Diagram::MAX_SIZE && self.is_working() => {
                self.queue.clear();
                (self.awaited, self.is_paused) = (None, true);
                self.send(Job::Pause);
            }
            Control::Stop | Control::Quit => {}
        }
    }

    fn play(&mut self, action: Action) {
        // The ways out of a position never wait behind a slow search.
        match action {
            Action::Undo if self.queue.pop_back().is_some() => {
                self.news = Ok("Dropped the move that was waiting.".to_owned());
            }
            Action::Restart => self.queue = VecDeque::from([action]),
            _ => self.queue.push_back(action),
        }
        self.play_queue();
    }

    fn play_queue(&mut self) {
        let (queens_before, awaited_before) =
            (self.survey().placed().to_vec(), self.awaited.take());
        let mut has_moved = false;
        while let Some(&action) = self.queue.front() {
            match self.game.apply(action) {
                Ok(outcome) => self.news = outcome,
                Err(Undecided(square)) => {
                    self.awaited = Some(square);
                    break;
                }
            }
            self.queue.pop_front();
            has_moved |= self.survey().placed() != queens_before;
        }
        if has_moved || self.awaited != awaited_before {
            self.ask_worker();
        }
    }

    fn ask_worker(&mut self) {
        self.is_paused = false;
        self.send(Job::Survey {
            queens: self.survey().placed().to_vec(),
            first: self.awaited,
        });
    }

    fn send(&self, job: Job) {
        self.worker
            .send(job)
            .expect("the worker lives as long as the game");
    }
}

#[cfg(test)]
mod tests;
