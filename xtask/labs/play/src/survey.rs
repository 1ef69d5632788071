//! What is known about each square of a position.

use crate::square::Square;

/// What a square is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It holds one of the player's queens.
    Placed,
    /// One solution is left, and it has a queen here.
    Forced,
    /// Several solutions may be left, and one of them has a queen here.
    Viable,
    /// The queen on that square, placed or forced, attacks it.
    Attacked(Square),
    /// Nothing attacks it, yet no remaining solution uses it.
    DeadEnd,
    /// The search has not settled it yet.
    Undecided,
}

/// The state of every square, given some placed queens.
#[derive(Clone, Debug)]
pub struct Survey {
    size: usize,
    placed: Vec<Square>,
    states: Vec<State>,
    undecided: usize,
    solutions: Option<u32>,
    uses: Option<Vec<u32>>,
    example: Option<Vec<Square>>,
}

impl Survey {
    /// What is plain at a glance: where the queens are and what they attack.
    pub fn at_a_glance(size: usize, placed: &[Square]) -> Survey {
        let mut states: Vec<State> = Square::all(size)
            .map(|square| attack_on(square, placed).unwrap_or(State::Undecided))
            .collect();
        for queen in placed {
            states[queen.index(size)] = State::Placed;
        }
        let undecided = states.iter().filter(|&&state| state == State::Undecided);
        Survey {
            size,
            placed: placed.to_vec(),
            undecided: undecided.count(),
            states,
            solutions: None,
            uses: None,
            example: None,
        }
    }

    /// A complete survey, from how many of the remaining solutions use each square.
    pub(crate) fn counted(
        size: usize,
        placed: &[Square],
        uses: Vec<u32>,
        solutions: u32,
        example: Option<Vec<Square>>,
    ) -> Survey {
        let mut survey = Survey::at_a_glance(size, placed);
        for (square, &uses) in Square::all(survey.size).zip(&uses) {
            let state = if uses > 0 {
                State::Viable
            } else {
                State::DeadEnd
            };
            survey.decide(square, state);
        }
        survey.uses = Some(uses);
        survey.solutions = Some(solutions);
        survey.example = example;
        survey.conclude();
        survey
    }

    /// Gives an undecided square its state, and leaves any other alone.
    pub(crate) fn decide(&mut self, square: Square, state: State) {
        let known = &mut self.states[square.index(self.size)];
        if *known == State::Undecided {
            *known = state;
            self.undecided -= 1;
        }
    }

    /// One solution proves all its squares viable.
    pub(crate) fn add_solution(&mut self, mut queens: Vec<Square>) {
        for &queen in &queens {
            self.decide(queen, State::Viable);
        }
        queens.sort();
        self.example.get_or_insert(queens);
    }

    /// With every square decided: if only one solution is left, forces its queens.
    pub(crate) fn conclude(&mut self) {
        if self.example.is_none() {
            self.solutions = Some(0);
            return;
        }
        // A second solution would need a second viable square in some row.
        let viable = self.squares(State::Viable);
        if self.placed.len() + viable.len() == self.size {
            self.solutions = Some(1);
            for (square, state) in Square::all(self.size).zip(&mut self.states) {
                *state = match *state {
                    State::Viable => State::Forced,
                    State::DeadEnd => attack_on(square, &viable).unwrap_or(State::DeadEnd),
                    other => other,
                };
            }
        }
    }

    /// The number of rows of the board.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The player's queens, in the order given.
    pub fn placed(&self) -> &[Square] {
        &self.placed
    }

    /// The state of one square. Panics if it is off the board.
    pub fn state(&self, square: Square) -> State {
        self.states[square.index(self.size)]
    }

    /// The squares in this state, in reading order.
    pub fn squares(&self, state: State) -> Vec<Square> {
        Square::all(self.size)
            .filter(|&square| self.state(square) == state)
            .collect()
    }

    /// How many squares are [`State::Undecided`].
    pub fn undecided(&self) -> usize {
        self.undecided
    }

    /// How many solutions are left. A search can only tell when that is 0 or 1.
    pub fn solutions(&self) -> Option<u32> {
        self.solutions
    }

    /// How many of them have a queen on `square`. Only a diagram can tell.
    pub fn uses(&self, square: Square) -> Option<u32> {
        Some(self.uses.as_ref()?[square.index(self.size)])
    }

    /// All the queens of one remaining solution, once one is known.
    pub fn example(&self) -> Option<&[Square]> {
        self.example.as_deref()
    }
}

fn attack_on(square: Square, queens: &[Square]) -> Option<State> {
    let attacker = queens.iter().find(|queen| queen.attacks(square))?;
    Some(State::Attacked(*attacker))
}
