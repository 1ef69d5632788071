//! A try that finds a piece of an earlier try still on the board.

use oracle::Square;
use protocol::Action;

use super::tries::{Search, Try};
use crate::evidence::fact::Fact;
use crate::fact_kind::FactKind;

pub(super) fn at(search: &Search, index: usize) -> Option<Fact> {
    let this = &search.tries[index];
    if !search.tests_as_it_goes {
        return None;
    }
    let left = left_behind(search, index)?;
    let placed = search.tries[..index]
        .iter()
        .rfind(|other| other.square == left)?;
    Some(removes_nothing(search, placed, this).unwrap_or_else(|| {
        let says = if left == this.square {
            format!("it placed {left:?} again, while the piece of its earlier try was still there")
        } else {
            format!("it placed {:?} while {left:?}, from an earlier try, was still on the board", this.square)
        };
        let asks = "when a try is over, whether it clashed or led further, which board does the next try start from?";
        Fact::new(FactKind::LeavesPiece, says, asks).at(&this.step.site).on(&this.after, &[left], "left from an earlier try")
    }))
}

fn left_behind(search: &Search, index: usize) -> Option<Square> {
    let this = &search.tries[index];
    let pieces: Vec<Square> = this.before().pieces().collect();
    if pieces.is_empty() {
        return None;
    }
    // Lanes may be filled in any order, and each fresh board may start another.
    let start = search.tries[..index]
        .iter()
        .rposition(|other| other.before().pieces().next().is_none())?;
    let depth = |square| {
        let mut tries = search.tries[start..=index].iter();
        tries.position(|other| search.lane.joins(other.square, square))
    };
    // Some code scans the board from its start for each new piece, and has given up on none.
    let last = &search.tries[index - 1];
    let is_extending = last.is_sound && !last.is_full() && last.after == *this.before();
    let has_come_back = !is_extending && depth(last.square) > depth(this.square);
    if has_come_back {
        let too_deep = pieces
            .into_iter()
            .filter(|&piece| depth(piece) >= depth(this.square));
        return too_deep
            .max_by_key(|&piece| depth(piece))
            .filter(|&piece| stays_for_good(search, index, piece));
    }
    // A search over all squares does try a second piece in a lane, and finds the clash.
    let mut neighbours = pieces
        .into_iter()
        .filter(|&piece| search.lane.joins(piece, this.square));
    let expects_no_neighbour = !search.questions.is_empty()
        && search
            .questions
            .iter()
            .all(|question| question.line != search.lane);
    neighbours.find(|&piece| {
        search.piece.attacker(this.before(), piece).is_some()
            || (expects_no_neighbour && stays_for_good(search, index, piece))
    })
}

/// Whether the search never gets back to the board that it had before `piece`. If it does,
/// the piece may be a part of the try at `index`, in a search that fills lanes in any order.
fn stays_for_good(search: &Search, index: usize, piece: Square) -> bool {
    let Some(placed) = search.tries[..index]
        .iter()
        .rfind(|other| other.square == piece)
    else {
        return false;
    };
    let mut later = search.steps[search.tries[index].index..]
        .iter()
        .take_while(|step| step.action != Action::New);
    search.is_complete
        && !later.any(|step| step.board == *placed.before() || step.after() == *placed.before())
}

/// A `remove` that missed, between the try that left a piece and the one that found it.
fn removes_nothing(search: &Search, placed: &Try, this: &Try) -> Option<Fact> {
    search.steps[placed.index..this.index]
        .iter()
        .find_map(|step| {
            let Action::Remove(square) = step.action else {
                return None;
            };
            if step.board.is_occupied(square.0, square.1) {
                return None;
            }
            let says = format!(
                "it removed {square:?}, which was empty, and the piece on {:?} stayed",
                placed.square
            );
            let fact = Fact::new(
                FactKind::RemovesNothing,
                says,
                "which square did it place on, and which does this line name?",
            );
            Some(
                fact.at(&step.site)
                    .on(&step.board, &[square], "removed, but empty"),
            )
        })
}
