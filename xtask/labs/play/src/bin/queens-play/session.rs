//! A game beside its engine, for the modes that can wait for each answer.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use queens_play::{Diagram, Square, State, Survey, SurveySearch};
use term::Label;

use crate::game::{Action, Game, Outcome, Undecided};

/// A search that takes longer than this says what it is doing.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);

pub struct Session {
    game: Game,
    /// `None` on a board that is too large for one.
    diagram: Option<Diagram>,
    /// The latest search, so that more work on its position starts where it stopped.
    search: SurveySearch,
    /// How long to search a position before leaving the rest undecided.
    patience: Duration,
}

impl Session {
    pub fn new(size: usize, patience: Duration) -> Session {
        Session {
            game: Game::new(size),
            diagram: (size <= Diagram::MAX_SIZE).then(|| Diagram::build(size)),
            search: SurveySearch::new(size, &[]),
            patience,
        }
    }

    /// Plays or refuses `action`, however long that takes to decide.
    pub fn play(&mut self, action: Action) -> Outcome {
        loop {
            match self.game.apply(action) {
                Ok(outcome) => return outcome,
                Err(Undecided(square)) => self.decide(square),
            }
        }
    }

    fn decide(&mut self, square: Square) {
        if self.diagram.is_none() {
            // One square is far less work to search than a whole position.
            let notice = format!("{square} is hard to decide. Still searching; Ctrl-C stops.");
            let report = run_for(Duration::MAX, notice);
            let survey = self.search().run_on(&[square], report).clone();
            if survey.state(square) == State::Viable {
                return self.game.learn(survey);
            }
        }
        // A refusal takes all of it, since the reason may be a forced queen.
        self.survey();
    }

    /// The current position, with every square decided that patience allows.
    pub fn survey(&mut self) -> &Survey {
        let survey = match &self.diagram {
            Some(diagram) => diagram.survey(self.game.survey().placed()),
            None => {
                let notice = "this position is hard, and may take very long. Ctrl-C stops.\n\
                    Use --patience SECONDS to get the squares that are decided by then.";
                let report = run_for(self.patience, notice.to_owned());
                self.search().run(report).clone()
            }
        };
        self.game.learn(survey);
        self.game.survey()
    }

    /// The diagram of the solutions that are left.
    pub fn diagram(&self) -> Option<Diagram> {
        Some(self.diagram.as_ref()?.restrict(self.game.survey().placed()))
    }

    fn search(&mut self) -> &mut SurveySearch {
        let position = self.game.survey();
        if self.search.survey().placed() != position.placed() {
            self.search = SurveySearch::new(position.size(), position.placed());
        }
        &mut self.search
    }
}

/// Lets a search run for `patience`. If that is for ever, a long one gives `notice`, once.
fn run_for(patience: Duration, notice: String) -> impl FnMut(&Survey) -> ControlFlow<()> {
    let started = Instant::now();
    let mut notice = (patience == Duration::MAX).then_some(notice);
    move |_| {
        if let Some(notice) = notice.take_if(|_| started.elapsed() > LONGEST_SILENCE) {
            term::tell(Label::Note, &notice);
        }
        if started.elapsed() < patience {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}
