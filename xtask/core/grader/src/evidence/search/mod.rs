//! A solver: the first step at which it stops being a search, or what its search left out.
//!
//! It goes by what is on a board, not by which board it is. So copying boards reads the
//! same as taking pieces back, and no question here names `remove` unless the code used it.

mod attack;
mod coverage;
mod ending;
mod leftover;
mod tries;

use oracle::Piece;
use protocol::{Action, BoardStep, Expected, Value};

use self::tries::Search;
use super::fact::Fact;
use crate::fact_kind::FactKind;
use crate::run::CallFailure;

/// `is_complete` is whether `steps` are all that the call did.
pub(super) fn facts(
    piece: Piece,
    arguments: &[Value],
    steps: &[&BoardStep],
    expected: &Expected,
    result: &Result<Value, CallFailure>,
    is_complete: bool,
) -> Vec<Fact> {
    let Some(size) = arguments.first().and_then(Value::number) else {
        return Vec::new();
    };
    let search = Search::new(piece, size, steps, is_complete);
    if search.tries.is_empty() {
        return wrong_size(size, steps).into_iter().collect();
    }
    let first_fault = (0..search.tries.len()).find_map(|index| {
        leftover::at(&search, index)
            .or_else(|| attack::at(&search, index, result))
            .or_else(|| ending::at_solution(&search, index, result))
    });
    match first_fault {
        Some(fact) => vec![fact],
        None => ending::of_sound_search(&search, expected, result),
    }
}

fn wrong_size(size: usize, steps: &[&BoardStep]) -> Option<Fact> {
    let made = steps.iter().find(|step| step.action == Action::New)?;
    let other = made.board.size();
    let says = format!("it made a {other}×{other} board, although n is {size}");
    (other != size).then(|| {
        Fact::new(FactKind::WrongSize, says, "where does that size come from?").at(&made.site)
    })
}

/// For a search that completes a given board: its first move in a row that was filled already.
pub(super) fn changes_to_start(arguments: &[Value], steps: &[&BoardStep]) -> Vec<Fact> {
    let Some(start) = arguments.first().and_then(Value::board) else {
        return Vec::new();
    };
    let fact = steps.iter().find_map(|step| {
        let (says, square) = match step.action {
            Action::Place(square) => {
                let given = start
                    .pieces()
                    .find(|&given| given.0 == square.0 && given != square)?;
                step.board.pieces().find(|&piece| piece == given)?;
                (
                    format!("it placed {square:?} in a row where `start` already has {given:?}"),
                    square,
                )
            }
            Action::Remove(square) if start.pieces().any(|given| given == square) => (
                format!("it removed {square:?}, which is a piece of `start`"),
                square,
            ),
            _ => return None,
        };
        let fact = Fact::new(
            FactKind::ChangesStart,
            says,
            "what should happen at a row that has a piece already?",
        );
        Some(
            fact.at(&step.site)
                .on(&step.after(), &[square], "this step"),
        )
    });
    fact.into_iter().collect()
}
