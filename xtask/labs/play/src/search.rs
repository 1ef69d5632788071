//! Decides squares by search, for boards that have no diagram.
//!
//! A square is viable once a solution through it is found, and a dead end once
//! a search through it is exhausted. Each attempt has a budget, which grows from
//! round to round, so an unlucky start or a hard square holds up no other.

use std::ops::ControlFlow;

use crate::partial::{self, Partial};
use crate::square::Square;
use crate::survey::{State, Survey};

/// In queens tried.
const FIRST_BUDGET: u64 = 256;
const TRIES_BETWEEN_REPORTS: u64 = 4096;

/// A survey in the making, which can be stopped and taken up again.
pub struct SurveySearch {
    survey: Survey,
    board: Partial,
    random: fastrand::Rng,
}

impl SurveySearch {
    /// The largest board that can be searched.
    pub const MAX_SIZE: usize = partial::MAX_SIZE;

    /// Panics past [`SurveySearch::MAX_SIZE`], or if two of `queens` attack each other.
    pub fn new(size: usize, queens: &[Square]) -> SurveySearch {
        assert!(size <= SurveySearch::MAX_SIZE, "too large to search");
        assert!(
            queens.iter().all(|a| !queens.iter().any(|&b| a.attacks(b))),
            "the queens attack each other"
        );
        let mut survey = Survey::at_a_glance(size, queens);
        if queens.len() == size {
            survey.add_solution(queens.to_vec());
        }
        SurveySearch {
            survey,
            board: queens
                .iter()
                .fold(Partial::new(size), |board, &queen| board.with(queen)),
            // A fixed seed, so that a position always gets the same example.
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// What is known so far.
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// Works until every square is decided, or until `report` says to break.
    /// That is called often, however hard the position.
    pub fn run(&mut self, report: impl FnMut(&Survey) -> ControlFlow<()>) -> &Survey {
        self.run_on(&self.survey.squares(State::Undecided), report)
    }

    /// Like [`SurveySearch::run`], but works on these squares only.
    pub fn run_on(
        &mut self,
        squares: &[Square],
        mut report: impl FnMut(&Survey) -> ControlFlow<()>,
    ) -> &Survey {
        let mut budget = FIRST_BUDGET;
        while squares.iter().any(|&square| self.is_undecided(square)) {
            for &square in squares {
                if self.is_undecided(square)
                    && self.try_to_decide(square, budget, &mut report).is_break()
                {
                    return &self.survey;
                }
            }
            budget = budget.saturating_mul(4);
        }
        if self.survey.undecided() == 0 {
            self.survey.conclude();
        }
        &self.survey
    }

    fn is_undecided(&self, square: Square) -> bool {
        self.survey.state(square) == State::Undecided
    }

    fn try_to_decide(
        &mut self,
        square: Square,
        budget: u64,
        report: &mut impl FnMut(&Survey) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        report(&self.survey)?;
        let mut attempt = Attempt {
            tries_left: budget,
            random: &mut self.random,
            report: &mut || report(&self.survey),
        };
        match attempt.complete(&self.board.with(square)) {
            ControlFlow::Break(Stop::Found(rest)) => {
                let queens = [self.survey.placed(), &[square], &rest].concat();
                self.survey.add_solution(queens);
            }
            ControlFlow::Continue(()) => {
                self.survey.decide(square, State::DeadEnd);
                self.board.rule_out(square);
            }
            ControlFlow::Break(Stop::OutOfBudget) => {}
            ControlFlow::Break(Stop::Interrupted) => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }
}

/// Why an attempt ended before it had tried everything.
enum Stop {
    Found(Vec<Square>),
    OutOfBudget,
    Interrupted,
}

struct Attempt<'a> {
    tries_left: u64,
    random: &'a mut fastrand::Rng,
    report: &'a mut dyn FnMut() -> ControlFlow<()>,
}

impl Attempt<'_> {
    /// Backtracks. To return `Continue` is to have proved that `board` has no completion.
    fn complete(&mut self, board: &Partial) -> ControlFlow<Stop> {
        let Some(line) = board.tightest_line() else {
            return ControlFlow::Break(Stop::Found(Vec::new()));
        };
        // A random order makes each solution cover squares that the others missed.
        for queen in line.squares(self.random.u32(..u64::BITS)) {
            self.spend_one_try()?;
            self.complete(&board.with(queen)).map_break(|mut stop| {
                if let Stop::Found(queens) = &mut stop {
                    queens.push(queen);
                }
                stop
            })?;
        }
        ControlFlow::Continue(())
    }

    fn spend_one_try(&mut self) -> ControlFlow<Stop> {
        self.tries_left -= 1;
        match self.tries_left {
            0 => ControlFlow::Break(Stop::OutOfBudget),
            left if left % TRIES_BETWEEN_REPORTS == 0 => {
                (self.report)().map_break(|()| Stop::Interrupted)
            }
            _ => ControlFlow::Continue(()),
        }
    }
}
