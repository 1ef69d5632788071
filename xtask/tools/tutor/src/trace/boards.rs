//! The board of a trace that is no search, and the squares that a threat function looks at.

use grader::message::{LARGEST_DRAWN, rows};
use grader::recording::{Recording, Shape};
use oracle::{Line, Square};
use protocol::Action;
use queens::Board;
use term::text::counted;

use super::model::Trace;

/// Each step gets its call's first `Board`. A call that has none keeps its caller's.
pub fn add_from_variables(
    trace: &mut Trace,
    recording: &Recording,
    sources: &[usize],
    given: Option<&Board>,
) {
    let mut of_call: Vec<Option<&Board>> = Vec::new();
    trace.steps[0].board = given.map(rows).unwrap_or_default();
    for (step, &source) in trace.steps.iter_mut().zip(sources).skip(1) {
        let recorded = &recording.steps[source];
        if recorded.call == of_call.len() {
            let parent = recording.calls[recorded.call].parent;
            of_call.push(parent.map_or(given, |parent| of_call[parent]));
        }
        let own = recorded
            .variables
            .iter()
            .find_map(|variable| match &variable.value.shape {
                Shape::Board(board) if board.size() <= LARGEST_DRAWN => Some(board),
                _ => None,
            });
        of_call[recorded.call] = own.or(of_call[recorded.call]);
        step.board = of_call[recorded.call].map(rows).unwrap_or_default();
    }
}

/// Marks the line that decides the answer, and each look at the `given` board.
pub fn add_looks(
    trace: &mut Trace,
    recording: &Recording,
    line: Line,
    given: &Board,
    asked: Option<Square>,
) {
    let threat = line.attacking_pair(given, None).map(|[first, _]| first);
    let marked = asked
        .or(threat)
        .map(|square| line.squares(square, given.size()));
    trace.line = marked.unwrap_or_default();
    let name = line.name();
    trace.steps[0].note = match (asked, threat) {
        (Some(_), _) => format!("The {name} that was asked about is marked."),
        (None, Some(_)) => format!("The marked {name} has a threat."),
        (None, None) => format!("No {name} has a threat."),
    };
    let mut looks = 0;
    for used in recording
        .board_uses
        .iter()
        .filter(|used| used.what.board == *given)
    {
        let Action::Look(square) = used.what.action else {
            continue;
        };
        let index = trace
            .shown_at
            .get(used.time)
            .copied()
            .unwrap_or(trace.steps.len() - 1);
        let found = if given.is_occupied(square.0, square.1) {
            "has a piece"
        } else {
            "is empty"
        };
        let is_off_the_line = asked.is_some() && !trace.line.contains(&square);
        let place = if is_off_the_line {
            format!(", and is not on the {name}")
        } else {
            String::new()
        };
        let step = &mut trace.steps[index];
        step.note = format!(
            "Line {} looked at {square:?}. It {found}{place}.",
            used.what.site.line
        );
        step.square = Some(square);
        step.looks.push(square);
        looks += 1;
    }
    if looks > 0 {
        trace.summary += &format!("; {}", counted(looks, "look"));
    }
}
