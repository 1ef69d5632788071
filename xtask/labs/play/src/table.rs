//! A game beside its engine, for the modes that can wait for each answer.

use std::ops::ControlFlow;

use queens_diagram::{Diagram, Search, Square, State, Survey};

use crate::game::{Action, Game, Outcome, Undecided};

pub struct Table {
    game: Game,
    /// `None` on a board that is too large for one.
    diagram: Option<Diagram>,
}

impl Table {
    pub fn new(size: usize) -> Table {
        Table {
            game: Game::new(size),
            diagram: (size <= Diagram::MAX_SIZE).then(|| Diagram::build(size)),
        }
    }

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
            let survey = self.search().run_on(&[square], carry_on).clone();
            if survey.state(square) == State::Viable {
                return self.game.learn(survey);
            }
        }
        // A refusal takes all of it, since the reason may be a forced queen.
        self.survey();
    }

    /// The current position, with every square decided.
    pub fn survey(&mut self) -> &Survey {
        let known = self.game.survey();
        if known.undecided() > 0 || known.example().is_none() {
            self.game.learn(match &self.diagram {
                Some(diagram) => diagram.survey(known.placed()),
                None => self.search().run(carry_on).clone(),
            });
        }
        self.game.survey()
    }

    /// The diagram of the solutions that are left.
    pub fn diagram(&self) -> Option<Diagram> {
        Some(self.diagram.as_ref()?.restrict(self.game.survey().placed()))
    }

    fn search(&self) -> Search {
        Search::new(self.game.survey().size(), self.game.survey().placed())
    }
}

fn carry_on(_: &Survey) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
