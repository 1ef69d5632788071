//! Reads a recursive search from its open calls. Each is in one turn of its loop, and that
//! turn's variable is the column that it chose for its row.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::model::{Placement, Puzzle, Reading};
use crate::recording::{BlockKind, ProbeKind, Recording, Step};

pub(super) struct Choices {
    pub(super) placements: Reading,
    /// The first step of each call that a choice led to.
    pub(super) entries: Vec<usize>,
    /// Whether each call stands for a column, and chooses a row.
    pub(super) is_transposed: bool,
    pub(super) first_index: i128,
}

/// A recursive call, and the turn of its parent's loop that made it.
struct Descent {
    call: usize,
    parent: usize,
    turn: usize,
    made_by: usize,
}

/// How a variable's value stands for a column.
#[derive(Clone, Copy)]
enum Encoding {
    CountingFrom(i128),
    Bit,
}

impl Encoding {
    fn column(self, value: i128) -> Option<usize> {
        match self {
            Encoding::CountingFrom(first) => usize::try_from(value - first).ok(),
            Encoding::Bit => {
                (value.unsigned_abs().is_power_of_two()).then(|| value.trailing_zeros() as usize)
            }
        }
    }
}

pub(super) fn read(recording: &Recording, puzzle: &Puzzle) -> Option<Choices> {
    if !puzzle.start.is_empty() {
        return None;
    }
    let descents = descents(recording)?;
    let first = descents.first()?;
    let (turn, made_by) = (
        recording.start_of(first.turn),
        &recording.steps[first.made_by],
    );
    let declared = made_by
        .variables
        .iter()
        .filter(|variable| turn.value(&variable.name).is_none());
    let mut names: Vec<&str> = turn.probe.writes.iter().map(String::as_str).collect();
    names.extend(declared.map(|variable| &*variable.name));
    if turn.probe.writes.is_empty() {
        names.extend(turn.probe.reads.iter().map(String::as_str));
    }
    if !turn.probe.writes.is_empty()
        && has_a_fixed_range(recording, &descents)
        && let Some(choices) = by_variable(recording, puzzle, &descents, names[0])
    {
        return Some(choices);
    }
    let readings = names
        .into_iter()
        .filter_map(|name| by_variable(recording, puzzle, &descents, name));
    let readings: Vec<Choices> = readings.collect();

    // The variable may be an index into a list of columns. Then its values repeat along a path,
    // and its range shrinks from call to call.
    let never_repeats = |choices: &Choices| {
        choices.entries.iter().all(|&step| {
            let placement = &choices.placements[step];
            let distinct = |part: fn(&(usize, usize)) -> usize| {
                placement.iter().map(part).collect::<HashSet<_>>().len()
            };
            distinct(|square| square.0).min(distinct(|square| square.1)) == placement.len()
        })
    };
    let best = readings.iter().position(never_repeats);
    let is_a_while_loop = turn.probe.writes.is_empty() && has_a_fixed_range(recording, &descents);
    readings
        .into_iter()
        .nth(best.or(is_a_while_loop.then_some(0))?)
}

/// `None` unless each recursive call is made from exactly one loop.
fn descents(recording: &Recording) -> Option<Vec<Descent>> {
    let mut descents: Vec<Descent> = Vec::new();
    for (call, details) in recording.calls.iter().enumerate() {
        let Some(parent) = recording.recursive_parent(call) else {
            continue;
        };
        let made_by = details.made_by?;
        let is_the_parents =
            |&turn: &usize| recording.turns[turn].steps.start > recording.calls[parent].steps.start;
        let mut turns = recording.turns_around(made_by).take_while(is_the_parents);
        let (Some(turn), None) = (turns.next(), turns.next()) else {
            return None;
        };
        descents.push(Descent {
            call,
            parent,
            turn,
            made_by,
        });
    }
    Some(descents)
}

fn by_variable(
    recording: &Recording,
    puzzle: &Puzzle,
    descents: &[Descent],
    name: &str,
) -> Option<Choices> {
    let values = descents
        .iter()
        .map(|descent| recording.steps[descent.made_by].number(name));
    let values: Vec<i128> = values.collect::<Option<_>>()?;
    let encoding = encoding(recording, puzzle.size, descents[0].turn, name, &values);
    let mut columns = HashMap::new();
    let mut siblings = HashSet::new();
    for (descent, value) in descents.iter().zip(values) {
        let column = encoding.column(value)?;
        columns.insert(descent.call, column);
        // A number that is worked out from the column, such as a diagonal's, is no column.
        let is_the_loops_own = recording.start_of(descent.turn).value(name).is_some();
        if column >= puzzle.size && !is_the_loops_own && !matches!(encoding, Encoding::Bit) {
            return None;
        }
        if !siblings.insert((descent.parent, column)) {
            return None;
        }
    }
    columns.extend(first_choices(recording, descents[0].parent, encoding)?);
    let is_transposed = name == "r" || name.starts_with("row");
    let (placements, entries) = follow(recording, &columns, is_transposed);
    // Then its calls do not stand for rows.
    if placements
        .iter()
        .any(|pieces| pieces.len() > puzzle.size + 1)
    {
        return None;
    }
    let first_index = match encoding {
        Encoding::CountingFrom(first) => first,
        Encoding::Bit => 0,
    };
    Some(Choices {
        placements,
        entries,
        is_transposed,
        first_index,
    })
}

/// Some code makes the first row's choice in a loop of its own, around each outermost call.
fn first_choices(
    recording: &Recording,
    first_call: usize,
    encoding: Encoding,
) -> Option<Vec<(usize, usize)>> {
    let function = &recording.calls[first_call].function;
    let mut choices = Vec::new();
    for (call, details) in recording.calls.iter().enumerate() {
        if Rc::ptr_eq(&details.function, function)
            && recording.recursive_parent(call).is_none()
            && let Some(turn) = recording.steps[details.steps.start].turn
        {
            let start = recording.start_of(turn);
            choices.push((call, start.number(start.probe.writes.first()?)?));
        }
    }
    let decoded = |encoding: Encoding| {
        let columns = choices
            .iter()
            .map(|&(call, value)| Some((call, encoding.column(value)?)));
        columns.collect::<Option<Vec<_>>>()
    };
    // That loop may go over columns although the recursion goes over bits. 0 is no bit.
    decoded(encoding).or_else(|| decoded(Encoding::CountingFrom(0)))
}

fn encoding(
    recording: &Recording,
    size: usize,
    turn: usize,
    name: &str,
    chosen: &[i128],
) -> Encoding {
    let probe = &recording.start_of(turn).probe;
    let is_a_loop_variable = probe.assigns(name) || probe.names(name);
    if !is_a_loop_variable
        && chosen
            .iter()
            .all(|&value| Encoding::Bit.column(value).is_some())
    {
        return Encoding::Bit;
    }
    let turns = recording
        .steps
        .iter()
        .filter(|step| Rc::ptr_eq(&step.probe, probe));
    let tried: Vec<i128> = turns.filter_map(|step| step.number(name)).collect();
    let counts_from_one =
        tried.iter().min() == Some(&1) && tried.iter().max() == Some(&(size as i128));
    Encoding::CountingFrom(i128::from(counts_from_one))
}

/// Whether the loop goes over the same range in a call as in the call that it makes.
fn has_a_fixed_range(recording: &Recording, descents: &[Descent]) -> bool {
    let probe = &recording.start_of(descents[0].turn).probe;
    let is_open = probe
        .blocks
        .last()
        .is_some_and(|body| body.kind == BlockKind::OpenLoop);
    let header = |call: usize| -> Option<&Step> {
        let own = recording.on_from(recording.calls[call].steps.start);
        let mut own = own.map(|step| &recording.steps[step]);
        own.find(|step| step.probe.site == probe.site && step.kind() == ProbeKind::Statement)
    };
    is_open
        || descents.iter().all(
            |descent| match header(descent.parent).zip(header(descent.call)) {
                Some((outer, inner)) => outer.probe.reads.iter().all(|name| {
                    let amount = |step: &Step| step.value(name).and_then(|value| value.amount());
                    amount(outer) == amount(inner)
                }),
                None => true,
            },
        )
}

fn follow(
    recording: &Recording,
    columns: &HashMap<usize, usize>,
    is_transposed: bool,
) -> (Reading, Vec<usize>) {
    let mut of_call: Vec<Rc<Placement>> = Vec::new();
    let mut entries = Vec::new();
    for (call, details) in recording.calls.iter().enumerate() {
        let mut placement = details
            .parent
            .map_or_else(Rc::default, |parent| Rc::clone(&of_call[parent]));
        if let Some(&column) = columns.get(&call) {
            let pieces = Rc::make_mut(&mut placement);
            let row = pieces.len();
            pieces.push(if is_transposed {
                (column, row)
            } else {
                (row, column)
            });
            pieces.sort();
            entries.push(details.steps.start);
        }
        of_call.push(placement);
    }
    let placements = recording
        .steps
        .iter()
        .map(|step| Rc::clone(&of_call[step.call]));
    (placements.collect(), entries)
}
