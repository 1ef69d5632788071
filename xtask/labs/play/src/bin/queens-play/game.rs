//! The moves of the game and their history. No I/O, and no thinking: a [`Game`]
//! is told what is known about its position, and judges each move by that.

use std::{fmt, mem};

use queens_play::{Square, State, Survey};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Place(Square),
    TakeBack(Square),
    /// Takes back the queen on the square, or places one if there is none.
    Toggle(Square),
    Undo,
    Redo,
    Restart,
    Finish,
}

/// What became of an action: a sentence that tells what it did, or a refusal.
pub type Outcome = Result<String, Refusal>;

/// The game cannot judge an action until it learns about this square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Undecided(pub Square);

/// Only the player's own queens are stored. Forced ones follow from those, so
/// they go away with the move that forced them.
pub struct Game {
    survey: Survey,
    past: Vec<Vec<Square>>,
    future: Vec<Vec<Square>>,
}

impl Game {
    pub fn new(size: usize) -> Game {
        Game {
            survey: Survey::at_a_glance(size, &[]),
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// Takes in a survey, unless it is of another position or knows less.
    pub fn learn(&mut self, survey: Survey) {
        let knowledge = |of: &Survey| (usize::MAX - of.undecided(), of.solutions().is_some());
        if survey.placed() == self.survey.placed() && knowledge(&survey) >= knowledge(&self.survey)
        {
            self.survey = survey;
        }
    }

    pub fn apply(&mut self, action: Action) -> Result<Outcome, Undecided> {
        Ok(match action {
            Action::Place(square) => self.place(square)?,
            Action::TakeBack(square) => self.take_back(square),
            Action::Toggle(square) => match self.survey.state(square) {
                State::Placed | State::Forced => self.take_back(square),
                _ => self.place(square)?,
            },
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Restart => {
                self.advance(Vec::new());
                Ok("Cleared the board.".to_owned())
            }
            Action::Finish => self.finish()?,
        })
    }

    fn place(&mut self, square: Square) -> Result<Outcome, Undecided> {
        Ok(match self.survey.state(square) {
            State::Undecided => return Err(Undecided(square)),
            State::Placed => Err(Refusal::Occupied(square)),
            State::Attacked(by) => Err(Refusal::Attacked { square, by }),
            State::DeadEnd => Err(Refusal::DeadEnd(square)),
            State::Viable | State::Forced => {
                self.advance([self.survey.placed(), &[square]].concat());
                Ok(format!("Placed a queen on {square}."))
            }
        })
    }

    fn take_back(&mut self, square: Square) -> Outcome {
        match self.survey.state(square) {
            State::Placed => {
                let mut queens = self.survey.placed().to_vec();
                queens.retain(|&queen| queen != square);
                self.advance(queens);
                Ok(format!("Took back the queen on {square}."))
            }
            State::Forced => Err(Refusal::Forced(square)),
            _ => Err(Refusal::NoQueen(square)),
        }
    }

    fn undo(&mut self) -> Outcome {
        let queens = self.past.pop().ok_or(Refusal::NothingToUndo)?;
        let undone = self.set_up(&queens);
        self.future.push(undone);
        Ok("Undid the last move.".to_owned())
    }

    fn redo(&mut self) -> Outcome {
        let queens = self.future.pop().ok_or(Refusal::NothingToRedo)?;
        let before = self.set_up(&queens);
        self.past.push(before);
        Ok("Redid the move.".to_owned())
    }

    fn finish(&mut self) -> Result<Outcome, Undecided> {
        if self.survey.placed().len() == self.survey.size() {
            return Ok(Ok("The board is already finished.".to_owned()));
        }
        let Some(solution) = self.survey.example() else {
            return match self.survey.squares(State::Undecided).first() {
                Some(&square) => Err(Undecided(square)),
                None => Ok(Err(Refusal::NoSolution)),
            };
        };
        let mut queens = self.survey.placed().to_vec();
        queens.extend(
            solution
                .iter()
                .filter(|queen| !self.survey.placed().contains(queen)),
        );
        self.advance(queens);
        Ok(Ok("Finished the board for you.".to_owned()))
    }

    /// Moves on to a position, as one step that can be undone.
    fn advance(&mut self, queens: Vec<Square>) {
        if queens != self.survey.placed() {
            let before = self.set_up(&queens);
            self.past.push(before);
            self.future.clear();
        }
    }

    /// Replaces the queens on the board, and returns those that were there.
    fn set_up(&mut self, queens: &[Square]) -> Vec<Square> {
        let survey = Survey::at_a_glance(self.survey.size(), queens);
        mem::replace(&mut self.survey, survey).placed().to_vec()
    }
}

/// Why an action changed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Occupied(Square),
    Attacked { square: Square, by: Square },
    DeadEnd(Square),
    Forced(Square),
    NoQueen(Square),
    NothingToUndo,
    NothingToRedo,
    NoSolution,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::Occupied(square) => write!(out, "{square} already has a queen."),
            Refusal::Attacked { square, by } => {
                let line = match (square.row == by.row, square.column == by.column) {
                    (true, _) => "its row",
                    (_, true) => "its column",
                    _ => "a diagonal",
                };
                write!(out, "The queen on {by} attacks {square} along {line}.")
            }
            Refusal::DeadEnd(square) => {
                write!(
                    out,
                    "Nothing attacks {square}, but no solution passes through it."
                )
            }
            Refusal::Forced(square) => {
                write!(
                    out,
                    "The queen on {square} is forced: the only solution left needs her."
                )
            }
            Refusal::NoQueen(square) => write!(out, "{square} has no queen to take back."),
            Refusal::NothingToUndo => write!(out, "There is nothing to undo."),
            Refusal::NothingToRedo => write!(out, "There is nothing to redo."),
            Refusal::NoSolution => write!(out, "This board has no solution to finish."),
        }
    }
}
