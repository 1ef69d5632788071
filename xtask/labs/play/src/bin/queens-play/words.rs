//! The symbols and sentences that every mode shares.

use queens_play::{Diagram, Square, State, Survey};

/// One state of each kind, in the order of the legend.
pub const LEGEND: [(State, &str); 6] = [
    (State::Placed, "placed"),
    (State::Forced, "forced"),
    (State::Viable, "viable"),
    (State::Attacked(Square::new(0, 0)), "attacked"),
    (State::DeadEnd, "dead end"),
    (State::Undecided, "undecided"),
];

pub fn symbol(state: State) -> &'static str {
    match state {
        State::Placed => "Q",
        State::Forced => "F",
        State::Viable => "o",
        State::Attacked(_) => ".",
        State::DeadEnd => "x",
        State::Undecided => "?",
    }
}

/// What a square shows: its symbol or, with `counts`, how many solutions use it.
pub fn label(survey: &Survey, square: Square, counts: bool) -> String {
    match (survey.state(square), survey.uses(square)) {
        (State::Viable, Some(uses)) if counts => uses.to_string(),
        (state, _) => symbol(state).to_owned(),
    }
}

/// The width that holds every label and every column's number.
pub fn label_width(survey: &Survey, counts: bool) -> usize {
    Square::all(survey.size())
        .map(|square| label(survey, square, counts).len())
        .fold(2, usize::max)
}

pub fn headline(survey: &Survey) -> String {
    let size = survey.size();
    let solutions = match survey.solutions() {
        Some(solutions) => solutions.to_string(),
        None if size <= Diagram::MAX_SIZE => "counting...".to_owned(),
        None => "unknown (too large to count)".to_owned(),
    };
    format!("{size}x{size}   Solutions left: {solutions}")
}

/// Explains a position that has no move left to make.
pub fn conclusion(survey: &Survey) -> Option<&'static str> {
    let is_full = survey.placed().len() == survey.size();
    Some(match (survey.solutions()?, survey.size()) {
        (0, _) => "No solution: with a queen in every row, two always attack. Try size 4 or more.",
        (1, 0) => "A 0x0 board needs no queens: the empty board is its one solution.",
        (1, _) if is_full => "Solved: every row has a queen, and none attacks another.",
        (1, 1) => "Solved: a 1x1 board has one square, so its queen is forced.",
        (1, _) => "Solved: only one solution is left, so its other queens are forced.",
        _ => return None,
    })
}

pub fn no_counts() -> String {
    format!(
        "Only boards up to {0}x{0} can be counted.",
        Diagram::MAX_SIZE
    )
}
