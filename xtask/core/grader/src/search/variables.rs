//! Reads a search from the variable that holds its placement: a `Board`, a list of columns or of
//! squares, or a grid.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use oracle::Square;

use super::choices::Choices;
use super::model::{Placement, Puzzle, Reading, Search};
use crate::recording::{DebugValue, ProbeKind, Recording, Shape};

/// What a grid holds where a piece stands.
const PIECE_MARKS: [&str; 6] = ["true", "1", "'Q'", "'R'", "\"Q\"", "Queen"];

/// Why a variable is taken to hold the search, the weaker reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    MakesATree,
    SteersTheSearch,
}

pub(super) struct VariableReading<'a> {
    pub(super) name: &'a str,
    is_a_board: bool,
    pub(super) placements: Reading,
}

/// One for each variable whose every value could be a placement. Unless it is a `Board`, it must
/// also agree with the `choices`, if those are known.
pub(super) fn readings<'a>(
    recording: &'a Recording,
    puzzle: &Puzzle,
    choices: Option<&Choices>,
) -> Vec<VariableReading<'a>> {
    let mut candidates = BTreeSet::new();
    for variable in recording.steps.iter().flat_map(|step| &step.variables) {
        match variable.value.shape {
            Shape::Board(_) => candidates.insert((true, &*variable.name)),
            Shape::List(_) | Shape::Set(_) => candidates.insert((false, &*variable.name)),
            _ => continue,
        };
    }
    let is_transposed = choices.is_some_and(|choices| choices.is_transposed);
    let readings = candidates.into_iter().filter_map(|(is_a_board, name)| {
        let placements = follow(recording, puzzle, name, is_transposed)?;
        let agrees = is_a_board || choices.is_none_or(|choices| agree(&placements, choices));
        agrees.then_some(VariableReading {
            name,
            is_a_board,
            placements,
        })
    });
    readings.collect()
}

/// Whether each call begins with the chosen columns in the variable, as its columns or its rows.
fn agree(placements: &Reading, choices: &Choices) -> bool {
    let sorted = |placement: &Placement, part: fn(&Square) -> usize| {
        let mut parts: Vec<usize> = placement.iter().map(part).collect();
        parts.sort();
        parts
    };
    let row: fn(&Square) -> usize = |square| square.0;
    let column: fn(&Square) -> usize = |square| square.1;
    let chosen = if choices.is_transposed { row } else { column };
    [row, column].into_iter().any(|held| {
        let mut entries = choices.entries.iter();
        entries.all(|&step| {
            sorted(&placements[step], held) == sorted(&choices.placements[step], chosen)
        })
    })
}

impl VariableReading<'_> {
    /// How surely the search is made in this variable. It might only be where the answer is
    /// written down at the end, or be some other list of numbers.
    pub(super) fn evidence(&self, recording: &Recording, search: &Search) -> Option<Evidence> {
        let (first, last) = search.moves.first().zip(search.moves.last())?;
        let grows_by_one = search.nodes.iter().all(|node| {
            node.parent.is_none_or(|parent| {
                search.nodes[parent].placement.len() + 1 == node.placement.len()
            })
        });
        let is_passed_down = (0..recording.calls.len()).any(|call| {
            search.node_at[recording.calls[call].steps.start] != 0
                && recording.recursive_parent(call).is_some()
        });
        let is_tested = recording.steps[first.made_by.min(first.step)..=last.step]
            .iter()
            .any(|step| step.kind() == ProbeKind::Test && step.probe.names(self.name));
        let has_branches = search.nodes.len() > search.path(last.node).count();
        if !self.is_a_board && !grows_by_one {
            None
        } else if is_passed_down || is_tested {
            Some(Evidence::SteersTheSearch)
        } else {
            has_branches.then_some(Evidence::MakesATree)
        }
    }
}

/// A call that does not have the variable is taken to leave it as its caller had it.
fn follow(
    recording: &Recording,
    puzzle: &Puzzle,
    name: &str,
    is_transposed: bool,
) -> Option<Reading> {
    let start = Rc::new(puzzle.start.clone());
    let mut decoded: HashMap<*const DebugValue, Rc<Placement>> = HashMap::new();
    let mut of_call: Vec<Rc<Placement>> = Vec::new();
    let mut placements = Vec::new();
    for step in &recording.steps {
        if step.call == of_call.len() {
            let inherited = recording.calls[step.call]
                .parent
                .map_or(&start, |parent| &of_call[parent]);
            of_call.push(Rc::clone(inherited));
        }
        if let Some(value) = step.value(name) {
            let placement = match decoded.get(&Rc::as_ptr(value)) {
                Some(known) => Rc::clone(known),
                None => Rc::new(placement(value, puzzle.size, is_transposed)?),
            };
            decoded.insert(Rc::as_ptr(value), Rc::clone(&placement));
            // A call that has borrowed the variable changes it for its caller too.
            for call in recording.stack(step.call) {
                of_call[call] = Rc::clone(&placement);
                let borrowed = &recording.calls[call].function.mutable_references;
                if !borrowed
                    .iter()
                    .any(|parameter| name.split('.').next() == Some(parameter))
                {
                    break;
                }
            }
        }
        placements.push(Rc::clone(&of_call[step.call]));
    }
    Some(placements)
}

/// In a list of numbers, each index is a row, unless it `is_transposed`.
fn placement(value: &DebugValue, size: usize, is_transposed: bool) -> Option<Placement> {
    let items = match &value.shape {
        Shape::Board(board) => return (board.size() == size).then(|| board.pieces().collect()),
        Shape::List(items) | Shape::Set(items) if items.len() <= size => items,
        _ => return None,
    };
    let index = |value: &DebugValue| {
        usize::try_from(value.number()?)
            .ok()
            .filter(|&index| index < size)
    };
    let is_a_list = matches!(value.shape, Shape::List(_));
    let mut placement = Vec::new();
    for (row, item) in items.iter().enumerate() {
        match &item.shape {
            Shape::Number(-1) if is_a_list => {}
            Shape::Number(_) if is_a_list && is_transposed => placement.push((index(item)?, row)),
            Shape::Number(_) if is_a_list => placement.push((row, index(item)?)),
            Shape::Fields(_, fields) if fields.len() == 2 => {
                placement.push((index(&fields[0].1)?, index(&fields[1].1)?))
            }
            Shape::List(cells) if items.len() == size && cells.len() == size => {
                let marked =
                    (0..size).filter(|&column| PIECE_MARKS.contains(&cells[column].text.as_str()));
                placement.extend(marked.map(|column| (row, column)));
            }
            _ => return None,
        }
    }
    placement.sort();
    Some(placement)
}
