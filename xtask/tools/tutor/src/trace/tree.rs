//! A search in a trace: its tree, the board at each step, and why each piece comes and goes.

use grader::finding::words::{self, a_line};
use grader::message::rows;
use grader::recording::Recording;
use grader::search::{Puzzle, Search};
use oracle::{Line, Square};
use term::text::counted;

use super::model::{Node, NodeKind, Tone, Trace};

/// `sources` has, for each step of the trace, the step of the recording whose board it has.
pub fn add(trace: &mut Trace, recording: &Recording, search: &Search, sources: &[usize]) {
    let puzzle = &search.puzzle;
    for (step, &source) in trace.steps.iter_mut().zip(sources) {
        let placement = search.placement_at(source);
        step.node = search.node_at[source];
        step.board = rows(&puzzle.board(placement));
        let is_attacked = |square: &Square| puzzle.attacker(placement, *square).is_some();
        step.clashing = placement.iter().copied().filter(is_attacked).collect();
    }
    let kinds = kinds(search, recording.calls[0].has_returned);
    for (node, &kind) in search.nodes.iter().zip(&kinds) {
        let step = trace.shown_at[node.first_step];
        trace.nodes.push(Node {
            parent: node.parent,
            square: node.square,
            kind,
            step,
        });
    }
    trace.nodes[0].step = 0;
    for (index, &source) in sources.iter().enumerate().skip(1) {
        let (from, to) = (trace.steps[index - 1].node, trace.steps[index].node);
        if from == to {
            continue;
        }
        trace.nodes[to].step = trace.nodes[to].step.min(index);
        let is_in_a_variable =
            search.variable.is_some() && trace.steps[index - 1].call == trace.steps[index].call;
        // One step of the trace may stand for several of the recording.
        let arrival = (0..source)
            .rfind(|&earlier| search.node_at[earlier] != to)
            .map_or(0, |last| last + 1);
        let line = recording.steps[recording.cause_of_change(arrival)]
            .probe
            .site
            .line;
        let who = if is_in_a_variable {
            format!("Line {line}")
        } else {
            "The search".to_string()
        };
        let (note, tone, square) = if search.path(from).any(|above| above == to) {
            removal(search, &kinds, from, to)
        } else {
            placing(search, &kinds, to)
        };
        let step = &mut trace.steps[index];
        (step.note, step.tone) = (format!("{who} {note}"), tone);
        step.square = square.filter(|&square| puzzle.contains(square));
    }
    mark_dead_ends(trace, search);
    let count = |kind| kinds.iter().filter(|&&other| other == kind).count();
    if puzzle.piece.is_some() {
        let (dead_ends, solutions) = (count(NodeKind::DeadEnd), count(NodeKind::Solution));
        trace.summary += &format!(
            "; {}, {}",
            counted(dead_ends, "dead end"),
            counted(solutions, "solution")
        );
    }
}

/// A search that has not finished has not finished with its last path either.
fn kinds(search: &Search, has_finished: bool) -> Vec<NodeKind> {
    let puzzle = &search.puzzle;
    let mut leads_on = vec![false; search.nodes.len()];
    let safe = search
        .nodes
        .iter()
        .filter(|node| puzzle.is_safe(&node.placement));
    let last = search.node_at.last().filter(|_| !has_finished);
    let last_path = last.into_iter().flat_map(|&node| search.path(node));
    for node in safe.filter_map(|node| node.parent).chain(last_path) {
        leads_on[node] = true;
    }
    let nodes = search.nodes.iter().zip(leads_on);
    nodes
        .map(|(node, leads_on)| match &node.placement {
            placement if !puzzle.is_safe(placement) => NodeKind::Attacked,
            placement if puzzle.is_solution(placement) => NodeKind::Solution,
            // A faulty search may also give up on a board that is not stuck.
            placement if !leads_on && blocked_line(puzzle, placement).is_some() => {
                NodeKind::DeadEnd
            }
            _ => NodeKind::Open,
        })
        .collect()
}

/// An empty row or column in which every square is attacked.
fn blocked_line(puzzle: &Puzzle, placement: &[Square]) -> Option<String> {
    let numbered = |line| (0..puzzle.size).map(move |number| (line, (number, number)));
    let (line, through) =
        numbered(Line::Row)
            .chain(numbered(Line::Column))
            .find(|&(line, through)| {
                let mut squares = line.squares(through, puzzle.size).into_iter();
                squares.all(|square| {
                    !placement.contains(&square) && puzzle.attacker(placement, square).is_some()
                })
            })?;
    Some(words::line_through(line, through))
}

fn placing(search: &Search, kinds: &[NodeKind], node: usize) -> (String, Tone, Option<Square>) {
    let Some(square) = search.nodes[node].square else {
        return ("started again.".to_string(), Tone::Plain, None);
    };
    let (remark, tone) = match kinds[node] {
        NodeKind::Solution => (" This board is a solution.".to_string(), Tone::Solution),
        _ => (attack_on(search, node).unwrap_or_default(), Tone::Plain),
    };
    (format!("placed {square:?}.{remark}"), tone, Some(square))
}

fn removal(
    search: &Search,
    kinds: &[NodeKind],
    from: usize,
    to: usize,
) -> (String, Tone, Option<Square>) {
    let removed: Vec<usize> = search.path(from).take_while(|&node| node != to).collect();
    let squares: Vec<Square> = removed
        .iter()
        .filter_map(|&node| search.nodes[node].square)
        .collect();
    let top = removed.last().copied().unwrap_or(from);
    let is_below = |node: usize| search.path(node).any(|above| above == top);
    let solutions =
        (0..kinds.len()).filter(|&node| kinds[node] == NodeKind::Solution && is_below(node));
    let why = match kinds[top] {
        _ if search.puzzle.piece.is_none() => String::new(),
        NodeKind::Attacked => attack_on(search, top).unwrap_or_default(),
        NodeKind::DeadEnd => " It led to a dead end.".to_string(),
        NodeKind::Solution => " It was the last piece of a solution.".to_string(),
        NodeKind::Open => format!(
            " The tries after it found {}.",
            counted(solutions.count(), "solution")
        ),
    };
    let tone = if kinds[top] == NodeKind::Attacked {
        Tone::Plain
    } else {
        Tone::Retreat
    };
    (
        format!("took back {}.{why}", words::squares(&squares)),
        tone,
        squares.last().copied(),
    )
}

/// What is wrong with the piece that a node adds, if anything is.
fn attack_on(search: &Search, node: usize) -> Option<String> {
    let (puzzle, node) = (&search.puzzle, &search.nodes[node]);
    if !puzzle.contains(node.square?) {
        return Some(" That is off the board.".to_string());
    }
    let (line, attacker) = puzzle.attacker(&node.placement, node.square?)?;
    Some(format!(" It shares {} with {attacker:?}.", a_line(line)))
}

/// Says why at the step where the search gives up on each: its deepest call returns, or else it
/// is about to take a piece back.
fn mark_dead_ends(trace: &mut Trace, search: &Search) {
    for index in 1..trace.steps.len() {
        let (from, to) = (trace.steps[index - 1].node, trace.steps[index].node);
        if trace.nodes[from].kind != NodeKind::DeadEnd || search.path(to).any(|above| above == from)
        {
            continue;
        }
        let at_the_node = (0..index)
            .rev()
            .take_while(|&step| trace.steps[step].node == from);
        let is_a_return = |&step: &usize| {
            trace.steps[step]
                .call
                .is_some_and(|call| trace.calls[call].end == Some(step))
        };
        let step = at_the_node
            .into_iter()
            .find(is_a_return)
            .unwrap_or(index - 1);
        if let Some(line) = blocked_line(&search.puzzle, &search.nodes[from].placement) {
            let step = &mut trace.steps[step];
            step.note = format!(
                "{} A dead end: every square of {line} is attacked.",
                step.note
            )
            .trim()
            .to_string();
            step.tone = Tone::Retreat;
        }
    }
}
