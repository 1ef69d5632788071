//! Two pieces of code side by side, with the words that differ marked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use grader::message::Message;
use grader::report::ExerciseReport;
use similar::DiffTag;
use term::text::{printable, shortened};

use super::changes;
use super::code::{Code, Symbol};

/// Only a comment or a string can be longer.
const LONGEST_PIECE: usize = 400;

/// What a terminal and a page both show. The student's code is on the left.
pub struct Comparison {
    /// What the two sides are to each other, in a sentence or two.
    pub summary: String,
    pub headings: [String; 2],
    pub rows: Vec<[Option<Cell>; 2]>,
    /// Whether they are the same but for names, comments and layout.
    pub is_same: bool,
}

/// One real line.
pub struct Cell {
    /// Its number, after an `h` if it is in `helpers.rs`.
    pub number: String,
    /// Its text, safe to print, with whether each piece is marked.
    pub pieces: Vec<(String, bool)>,
    /// Whether every word of it is marked.
    pub is_all_marked: bool,
    /// Whether a failure's explanation starts from it.
    pub is_at_fault: bool,
}

impl Cell {
    pub fn has_marks(&self) -> bool {
        self.pieces.iter().any(|(_, is_marked)| *is_marked)
    }
}

impl Comparison {
    /// Marks what differs, if the two are `near` enough for that to mean anything.
    pub fn new(sides: [&Code; 2], headings: [&str; 2], are_near: bool) -> Comparison {
        let ([left, right], other) = (sides, headings[1]);
        let pairs = if are_near {
            matching_words(left, right)
        } else {
            Vec::new()
        };
        let is_same = pairs.len() == left.words.len().max(right.words.len());
        let mut summary = match (is_same, are_near) {
            (true, _) => format!("is the same as {other}, but for names, comments and layout."),
            (_, true) => format!("is near {other}. What differs is marked."),
            (_, false) => format!("is not near {other}, so both are shown with no marks."),
        };
        if left.is_cut() || right.is_cut() {
            summary += " It is too long, so only its start is compared.";
        }
        let (in_left, in_right): (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
        let left_cells = cells(left, |word| are_near && !in_left.contains(&word));
        let right_cells = cells(right, |word| are_near && !in_right.contains(&word));
        let line_pairs = pairs
            .iter()
            .map(|&(a, b)| (left.words[a].line, right.words[b].line));
        Comparison {
            summary: printable(&format!("{} {summary}", left.function)),
            headings: headings.map(printable),
            rows: rows(left_cells, right_cells, line_pairs),
            is_same,
        }
    }

    /// Points at the first line that each of the student's failures quotes.
    pub fn point_at_faults(&mut self, report: &ExerciseReport) {
        let messages = report.main_failures().flat_map(|test| &test.message);
        let quoted = messages
            .filter_map(Message::first_excerpt)
            .map(|excerpt| (&excerpt.file, excerpt.line));
        let errors = report.error.iter().flat_map(|error| &error.location);
        for (file, line) in quoted.chain(errors.map(|place| (&place.file, place.line))) {
            let number = line_number(*file != report.file, line);
            for cell in self.rows.iter_mut().flat_map(|[left, _]| left) {
                cell.is_at_fault |= cell.number == number;
            }
        }
    }
}

/// The indexes of the words that are the same on both sides. A first diff, with all names alike,
/// shows which names are used in the same places. The second tells them apart.
fn matching_words(left: &Code, right: &Code) -> Vec<(usize, usize)> {
    let mut votes: BTreeMap<(Symbol, Symbol), usize> = BTreeMap::new();
    for (a, b) in by_statement([left, right], &left.unnamed(), &right.unnamed()) {
        let pair = (left.words[a].symbol, right.words[b].symbol);
        *votes.entry(pair).or_default() += 1;
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_by_key(|(_, count)| Reverse(*count));
    let (mut partners, mut taken) = (HashMap::new(), HashSet::new());
    for ((own, other), _) in votes {
        if !partners.contains_key(&own) && taken.insert(other) {
            partners.insert(own, other);
        }
    }
    let renamed = left.symbols().into_iter().map(|symbol| match symbol {
        Symbol::Name(_) => *partners.get(&symbol).unwrap_or(&Symbol::Name(usize::MAX)),
        fixed => fixed,
    });
    by_statement(
        [left, right],
        &renamed.collect::<Vec<_>>(),
        &right.symbols(),
    )
}

/// Matches whole statements first, so that a change does not stray into its neighbours.
fn by_statement(sides: [&Code; 2], left: &[Symbol], right: &[Symbol]) -> Vec<(usize, usize)> {
    let [left_starts, right_starts] = sides.map(statement_starts);
    let split = |symbols: &[Symbol], starts: &[usize]| -> Vec<Vec<Symbol>> {
        let statements = starts.windows(2);
        statements
            .map(|at| symbols[at[0]..at[1]].to_vec())
            .collect()
    };
    let mut pairs = Vec::new();
    for step in changes::between(&split(left, &left_starts), &split(right, &right_starts)) {
        let (here, there) = (step.old_range(), step.new_range());
        let here = left_starts[here.start]..left_starts[here.end];
        let there = right_starts[there.start]..right_starts[there.end];
        let inside = common(&left[here.clone()], &right[there.clone()]);
        pairs.extend(inside.map(|(a, b)| (here.start + a, there.start + b)));
    }
    pairs
}

/// The index of each statement's first word, and then the number of words.
fn statement_starts(code: &Code) -> Vec<usize> {
    let mut starts = vec![0];
    for (index, word) in code.words.iter().enumerate() {
        if [";", "{", "}"].contains(&code.text(word)) || index + 1 == code.words.len() {
            starts.push(index + 1);
        }
    }
    starts
}

fn common<T: Hash + Ord>(left: &[T], right: &[T]) -> impl Iterator<Item = (usize, usize)> + use<T> {
    let steps = changes::between(left, right).into_iter();
    let equal = steps.filter(|step| step.tag() == DiffTag::Equal);
    equal.flat_map(|step| step.old_range().zip(step.new_range()))
}

fn line_number(is_in_helpers: bool, number: usize) -> String {
    format!("{}{number}", if is_in_helpers { "h" } else { "" })
}

fn cells(code: &Code, is_marked: impl Fn(usize) -> bool) -> Vec<Cell> {
    let words: Vec<_> = code.words.iter().enumerate().collect();
    let mut cells = Vec::new();
    for words in words.chunk_by(|(_, a), (_, b)| a.line == b.line) {
        let line = &code.lines[words[0].1.line];
        let (mut pieces, mut shown_to) = (Vec::new(), 0);
        let mut show_up_to = |end: usize, is_marked: bool| {
            let text = shortened(&line.text[shown_to..end], LONGEST_PIECE);
            pieces.push((printable(&text), is_marked));
            shown_to = end;
        };
        for run in words.chunk_by(|(a, _), (b, _)| is_marked(*a) == is_marked(*b)) {
            if is_marked(run[0].0) {
                show_up_to(run[0].1.bytes.start, false);
                show_up_to(run[run.len() - 1].1.bytes.end, true);
            }
        }
        show_up_to(line.text.len(), false);
        cells.push(Cell {
            number: line_number(line.is_in_helpers, line.number),
            pieces,
            is_all_marked: words.iter().all(|(index, _)| is_marked(*index)),
            is_at_fault: false,
        });
    }
    cells
}

/// Puts two lines in one row if they have a word in common, and fills the rows between.
fn rows(
    left: Vec<Cell>,
    right: Vec<Cell>,
    line_pairs: impl Iterator<Item = (usize, usize)>,
) -> Vec<[Option<Cell>; 2]> {
    let ends = (left.len(), right.len());
    let mut left = left.into_iter().enumerate().peekable();
    let mut right = right.into_iter().enumerate().peekable();
    let (mut rows, mut last) = (Vec::new(), None);
    for (a, b) in line_pairs.chain([ends]) {
        if (a, b) != ends && last.is_some_and(|(last_a, last_b)| a == last_a || b == last_b) {
            continue;
        }
        last = Some((a, b));
        loop {
            let row = [
                left.next_if(|(line, _)| *line < a),
                right.next_if(|(line, _)| *line < b),
            ];
            if row.iter().all(Option::is_none) {
                break;
            }
            rows.push(row.map(|side| side.map(|(_, cell)| cell)));
        }
    }
    rows
}
