//! The thread that does the thinking. A new job interrupts the one in hand.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use queens_play::{Diagram, Square, Survey, SurveySearch};

/// Up to here the diagram answers at once. Past it, search answers first.
const INSTANT_SIZE: usize = 12;
const BETWEEN_PROGRESS: Duration = Duration::from_millis(100);

pub enum Job {
    /// Survey the position with these queens, starting with the square that a move waits for.
    Survey {
        queens: Vec<Square>,
        first: Option<Square>,
    },
    Pause,
    /// Answer from this diagram from now on.
    Adopt(Diagram),
}

pub fn start(size: usize, events: Sender<Event>) -> Sender<Job> {
    let (sender, jobs) = mpsc::channel();
    if size <= Diagram::MAX_SIZE {
        let sender = sender.clone();
        thread::spawn(move || sender.send(Job::Adopt(Diagram::build(size))).is_ok());
    }
    let worker = Worker {
        jobs,
        events,
        search: SurveySearch::new(size, &[]),
        first: None,
        is_paused: false,
        diagram: None,
    };
    thread::spawn(move || worker.serve());
    sender
}

struct Worker {
    jobs: Receiver<Job>,
    events: Sender<Event>,
    /// Of the current position. It is kept through a pause, with all that it has found.
    search: SurveySearch,
    first: Option<Square>,
    is_paused: bool,
    diagram: Option<Diagram>,
}

impl Worker {
    fn serve(mut self) {
        let mut interruption = None;
        while let Some(job) = interruption.or_else(|| self.jobs.recv().ok()) {
            self.accept(job);
            interruption = self.jobs.try_recv().ok().or_else(|| self.work());
        }
    }

    fn accept(&mut self, job: Job) {
        match job {
            Job::Survey { queens, first } => {
                if queens != self.search.survey().placed() {
                    self.search = SurveySearch::new(self.search.survey().size(), &queens);
                }
                (self.first, self.is_paused) = (first, false);
            }
            Job::Pause => self.is_paused = true,
            Job::Adopt(diagram) => self.diagram = Some(diagram),
        }
    }

    /// Answers for the current position. Returns the job that interrupted it, if one did.
    fn work(&mut self) -> Option<Job> {
        if self.search.survey().size() > INSTANT_SIZE
            && !self.is_paused
            && let Some(job) = self.search()
        {
            return Some(job);
        }
        let survey = self.diagram.as_ref()?.survey(self.search.survey().placed());
        answer(&self.events, &survey);
        None
    }

    fn search(&mut self) -> Option<Job> {
        let mut interruption = None;
        let mut last_progress = Instant::now();
        let mut report = |survey: &Survey| {
            if last_progress.elapsed() > BETWEEN_PROGRESS {
                answer(&self.events, survey);
                last_progress = Instant::now();
            }
            interruption = interruption.take().or_else(|| self.jobs.try_recv().ok());
            match interruption {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            }
        };
        if let Some(square) = self.first {
            answer(&self.events, self.search.run_on(&[square], &mut report));
        }
        answer(&self.events, self.search.run(&mut report));
        interruption
    }
}

fn answer(events: &Sender<Event>, survey: &Survey) {
    // Nobody listens once the player has quit.
    let _ = events.send(Event::Answer(survey.clone()));
}

/// What the drawing thread waits for.
pub enum Event {
    Input(io::Result<tui::event::Event>),
    Answer(Survey),
}
