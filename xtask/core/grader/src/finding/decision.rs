//! A solver's decision about one square: it accepted one that it should not, or it passed over
//! one that leads to a solution.

use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use oracle::{Line, Square};
use protocol::Action;
use term::text::listed;

use super::kind::FindingKind;
use super::model::{Finding, Run};
use super::words::{self, a_line, asked_about};
use crate::recording::{BoardUse, Effect, ProbeKind, Recording};
use crate::search::{Move, Node, Placement, Search, is_within};

/// How many missed solutions are followed into the tree.
const MAX_MISSED: usize = 60;

/// The first move on the way to the placement at `step` that breaks the rules. `outcome` says what
/// came of that placement, such as "counted a board".
pub(super) fn accepted(run: Run, search: &Search, step: usize, outcome: &str) -> Option<Finding> {
    let (puzzle, recording) = (&search.puzzle, run.recording);
    let node = search
        .path(search.node_at[step])
        .filter(|&node| !puzzle.is_safe(&search.nodes[node].placement))
        .last()?;
    let (placement, square) = (&search.nodes[node].placement, search.nodes[node].square?);
    let index = search
        .moves
        .iter()
        .rposition(|made| made.node == node && made.step <= step)?;
    let made = search.moves[index];
    let tested =
        start_of_the_decision(recording, made)..went_on(recording, search, made).min(step + 1);
    let name = puzzle.piece_name();
    if !puzzle.contains(square) {
        let says = format!(
            "Your function accepted {square:?}, which is outside the board, and then {outcome}."
        );
        let finding = Finding::new(
            FindingKind::BuildsOnAttack,
            made.step,
            says,
            "How can your code choose a square outside the board?",
        );
        return Some(
            finding
                .quoting(run, [made.made_by])
                .on(puzzle.board(placement), &[]),
        );
    }
    let (line, attacker) = puzzle.attacker(placement, square)?;
    let says = format!(
        "Your function accepted {square:?}, and then {outcome}. But the {name} \
         on {attacker:?} shares {} with that square.",
        a_line(line)
    );
    let question =
        format!("Which condition in your code should find that {attacker:?} attacks {square:?}?");
    let mut finding = Finding::new(FindingKind::BuildsOnAttack, made.step, says, question);
    let mut steps = Vec::new();
    let asked = questions(recording, &tested);
    if let Some((kind, remark, question, step)) = about_the_stand_ins(&asked, line, square) {
        (finding.kind, finding.question) = (kind, question.to_string());
        finding.says += &format!(" {remark}");
        steps.push(step);
    }
    steps.extend(deciding_tests(recording, &tested, Some(attacker)));
    // Some code tests a board only when it is full.
    let leaf = recording.calls[recording.steps[step].call].steps.start..step + 1;
    if recording.steps[leaf.clone()]
        .iter()
        .filter(|step| step.kind() == ProbeKind::Test)
        .count()
        > 1
        && leaf.start > tested.start
    {
        steps.extend(deciding_tests(recording, &leaf, Some(attacker)));
    }
    // A loop's variable that no test looks at may be no column at all, but an index.
    if search.variable.is_none() && steps.is_empty() {
        return None;
    }
    steps.push(made.made_by);
    Some(
        finding
            .quoting(run, steps)
            .on(puzzle.board(placement), &[square]),
    )
}

/// The start of the turn in which a move was made, or else the move itself.
fn start_of_the_decision(recording: &Recording, made: Move) -> usize {
    let turn = recording.steps[made.made_by].turn;
    turn.map_or(made.made_by, |turn| recording.turns[turn].steps.start)
}

/// The first step after a move at which the search tries another square.
fn went_on(recording: &Recording, search: &Search, made: Move) -> usize {
    let own_loop = recording.steps[made.made_by]
        .turn
        .map(|turn| &recording.start_of(turn).probe);
    let is_a_new_try = |&step: &usize| {
        search.node_at[step] != made.node
            || own_loop.is_some_and(|probe| Rc::ptr_eq(probe, &recording.steps[step].probe))
    };
    (made.step..recording.steps.len())
        .find(is_a_new_try)
        .unwrap_or(recording.steps.len())
}

/// One test of each line that ran in `steps`: that about the `attacker`, where its values show
/// which. Those that compare most come first, and a base case last.
fn deciding_tests(
    recording: &Recording,
    steps: &Range<usize>,
    attacker: Option<Square>,
) -> Vec<usize> {
    let Some(decider) = recording.steps.get(steps.start).map(|step| step.call) else {
        return Vec::new();
    };
    let is_a_test = |&step: &usize| {
        let step = &recording.steps[step];
        step.kind() == ProbeKind::Test
            || (step.kind() == ProbeKind::Enter && step.probe.function.is_closure)
            || (step.probe.effect == Effect::StartsLoop
                && step.call != decider
                && recording.recursive_parent(step.call).is_none())
    };
    let is_about_the_attacker = |step: usize| {
        let start = recording.steps[step]
            .turn
            .map(|turn| recording.start_of(turn));
        let first_variable = start.and_then(|start| start.number(start.probe.writes.first()?));
        attacker.is_some_and(|(row, _)| first_variable == Some(row as i128))
    };
    let mut tests: Vec<usize> = Vec::new();
    for step in steps.clone().filter(is_a_test) {
        let site = &recording.steps[step].probe.site;
        match tests
            .iter_mut()
            .find(|other| recording.steps[**other].probe.site == *site)
        {
            Some(other) if is_about_the_attacker(step) || !is_about_the_attacker(*other) => {
                *other = step
            }
            Some(_) => {}
            None => tests.push(step),
        }
    }
    let is_a_base_case = |step: usize| {
        let (call, turn) = (recording.steps[step].call, recording.steps[step].turn);
        let first_test = recording
            .on_from(recording.calls[call].steps.start)
            .find(|&own| recording.steps[own].kind() == ProbeKind::Test);
        recording.recursive_parent(call).is_some()
            && turn.is_none_or(|turn| recording.start_of(turn).call != call)
            && first_test == Some(step)
    };
    tests.retain(|&step| !is_a_base_case(step));
    tests.sort_by_key(|&step| {
        let step = &recording.steps[step];
        (
            Reverse(recording.stack(step.call).count()),
            step.probe.effect == Effect::StartsLoop,
        )
    });
    tests
}

/// The calls of `crate::threats` in these steps.
fn questions<'a>(recording: &'a Recording, steps: &Range<usize>) -> Vec<&'a BoardUse> {
    let uses = recording
        .board_uses
        .iter()
        .filter(|used| steps.start < used.time && used.time <= steps.end);
    uses.filter(|used| matches!(used.what.action, Action::Threat(..)))
        .collect()
}

/// Why the stand-ins did not stop an attack along `line`: a kind, a sentence, a question and a
/// step.
fn about_the_stand_ins(
    asked: &[&BoardUse],
    line: Line,
    square: Square,
) -> Option<(FindingKind, String, &'static str, usize)> {
    let mut subjects: Vec<String> = Vec::new();
    for used in asked {
        let Action::Threat(asked_line, through) = used.what.action else {
            continue;
        };
        let (board, subject) = (&used.what.board, asked_about(asked_line, through));
        if asked_line.attacking_pair(board, through).is_some() {
            let question =
                "`true` means that there is a threat. What does your function do with that answer?";
            return Some((
                FindingKind::IgnoresThreat,
                format!("Your function asked about {subject}, and got true."),
                question,
                used.step,
            ));
        }
        if asked_line == line
            && through.is_none_or(|through| line.joins(through, square))
            && !board.is_occupied(square.0, square.1)
        {
            let question =
                "A threat needs two pieces. Is the new piece on the board when you check?";
            return Some((
                FindingKind::TestsBeforePlacing,
                format!("Your function asked about {subject} before placing the piece."),
                question,
                used.step,
            ));
        }
        if !subjects.contains(&subject) {
            subjects.push(subject);
        }
    }
    let same_direction = asked
        .iter()
        .find(|used| matches!(used.what.action, Action::Threat(other, _) if other == line));
    let question = "Which call should check the line that these two pieces share?";
    let step = same_direction.or(asked.last())?.step;
    Some((
        FindingKind::UncheckedLine,
        format!("Your function asked only about {}.", listed(subjects)),
        question,
        step,
    ))
}

/// The first moment at which the search passes over a square of one of these solutions.
pub(super) fn passed_over<'a>(
    run: Run,
    search: &Search,
    missed: impl Iterator<Item = &'a Placement>,
) -> Option<Finding> {
    let direction = search.direction();
    let number = |(row, column): Square| if direction == Line::Row { row } else { column };
    // The rows, in the order in which the search fills them.
    let deepest = (0..search.nodes.len()).max_by_key(|&node| search.nodes[node].placement.len())?;
    let mut order: Vec<usize> = search
        .path(deepest)
        .filter_map(|node| search.nodes[node].square.map(number))
        .collect();
    order.reverse();
    let is_backwards = order.len() > 1 && order.is_sorted_by(|a, b| a > b);
    let mut gaps = Vec::new();
    for solution in missed.take(MAX_MISSED) {
        let mut squares: Placement = solution
            .iter()
            .copied()
            .filter(|square| !search.puzzle.start.contains(square))
            .collect();
        squares.sort_by_key(|&square| number(square));
        if is_backwards {
            squares.reverse();
        }
        let mut node = 0;
        for square in squares {
            let here = &search.nodes[node].placement;
            let is_next = |other: &Node| {
                other.placement.len() == here.len() + 1
                    && other.placement.contains(&square)
                    && is_within(here, &other.placement)
            };
            match search.nodes.iter().position(is_next) {
                Some(next) => node = next,
                None => {
                    gaps.push((node, square));
                    break;
                }
            }
        }
    }
    gaps.dedup();
    let findings = gaps
        .into_iter()
        .filter_map(|(node, square)| gap(run, search, node, square, direction));
    findings.min_by_key(|finding| finding.step)
}

/// The search reached `node`, but never added `square` to it.
fn gap(run: Run, search: &Search, node: usize, square: Square, direction: Line) -> Option<Finding> {
    let (puzzle, recording) = (&search.puzzle, run.recording);
    let (board, name) = (
        puzzle.board(&search.nodes[node].placement),
        puzzle.piece_name(),
    );
    let turns = tries_at(recording, search, node);
    let Some(&last) = turns.last() else {
        let made = *search.moves.iter().find(|made| made.node == node)?;
        let placed = search.nodes[node].square?;
        let says = format!(
            "Your function tried {placed:?}, but went no further from this board. No \
             {name} is attacked, and this board leads to a solution."
        );
        let tested = made.step
            ..(made.step..search.node_at.len())
                .find(|&step| search.node_at[step] != node)
                .unwrap_or(search.node_at.len());
        let last_test = tested.clone().rfind(|&step| {
            recording.steps[step].kind() == ProbeKind::Test
                || recording.steps[step].probe.effect == Effect::StartsLoop
        });
        let finding = Finding::new(
            FindingKind::StopsShort,
            last_test.unwrap_or(made.step),
            says,
            "Which of these lines stops the search here, and why?",
        );
        let steps = last_test
            .into_iter()
            .chain(deciding_tests(recording, &tested, None))
            .chain([made.made_by]);
        return Some(finding.quoting(run, steps).on(board, &[placed]));
    };
    let (along, across) = if direction == Line::Row {
        square
    } else {
        (square.1, square.0)
    };
    let has_value = |turn: usize, wanted: usize| {
        let start = recording.start_of(turn);
        let names = if start.probe.writes.is_empty() {
            &start.probe.reads
        } else {
            &start.probe.writes
        };
        names
            .iter()
            .any(|name| start.number(name) == Some(wanted as i128 + search.first_index))
    };
    let is_about_the_square = |&turn: &usize| {
        let outer = recording.turns[turn]
            .parent
            .filter(|&outer| owner(recording, outer) == owner(recording, turn));
        has_value(turn, across)
            && outer.is_none_or(|outer| {
                has_value(outer, along) || recording.start_of(outer).probe.writes.is_empty()
            })
    };
    let fact = format!("That square is safe, and a {name} there is part of a solution.");
    let finding = if let Some(turn) = turns.iter().copied().find(is_about_the_square) {
        let steps = recording.turns[turn].steps.clone();
        let says = format!("Your function decided not to use {square:?}. {fact}");
        let question = format!("Why does your code decide against {square:?}?");
        let mut tests = deciding_tests(recording, &steps, None);
        let is_a_test = |&step: &usize| recording.steps[step].kind() == ProbeKind::Test;
        let last_own_test = recording
            .on_from(steps.start)
            .take_while(|step| steps.contains(step))
            .filter(is_a_test)
            .last();
        tests.truncate(1);
        let step = last_own_test.unwrap_or(steps.start);
        Finding::new(FindingKind::SkipsSquare, step, says, question)
            .quoting(run, tests.into_iter().chain([step]))
    } else {
        let steps = recording.turns[last].steps.clone();
        let children = search
            .nodes
            .iter()
            .filter(|child| child.parent == Some(node));
        let tried: Vec<Square> = children.filter_map(|child| child.square).collect();
        let says = match tried[..] {
            [] => format!("On this board your function never chose {square:?}. {fact}"),
            _ => format!(
                "On this board your function chose {}, but never {square:?}. {fact}",
                words::squares(&tried)
            ),
        };
        let own_last = recording
            .on_from(steps.start)
            .take_while(|step| steps.contains(step))
            .last()?;
        let probe = &recording.steps[own_last].probe;
        let header = recording.cause_of_change(steps.start);
        let header = if recording.steps[steps.start].kind() == ProbeKind::Enter {
            header
        } else {
            steps.start
        };
        // `?` leaves the function too. Leaving a `loop` or a `while` may be its ordinary end.
        let call = recording.steps[own_last].call;
        let result = recording.calls[call].result.as_ref();
        let has_returned = recording.last_step_of(call) == own_last
            && !recording.calls[call].function.is_closure
            && result.is_some_and(|result| result.text != "()");
        let has_left = has_returned || [Effect::Returns, Effect::Jumps].contains(&probe.effect);
        let has_a_range = !recording.start_of(last).probe.writes.is_empty();
        let (kind, question) = if has_left && has_a_range && !has_value(last, puzzle.size - 1) {
            let line = probe.site.line;
            let question =
                format!("Line {line} left the loop. Should the loop have stopped there?");
            (FindingKind::NeverGoesBack, question)
        } else {
            let question = format!(
                "Which line of your code should choose {square:?}? Why does that not happen?"
            );
            (FindingKind::SkipsSquare, question)
        };
        let exit = has_left.then_some(own_last);
        let first_try = search
            .moves
            .iter()
            .find(|made| search.nodes[made.node].parent == Some(node));
        let steps = exit
            .into_iter()
            .chain([header])
            .chain(first_try.map(|made| made.made_by));
        Finding::new(kind, own_last, says, question).quoting(run, steps)
    };
    Some(finding.on(board, &[square]))
}

/// The call that a turn is in. A closure belongs to the function that it is written in.
fn owner(recording: &Recording, turn: usize) -> Option<usize> {
    let mut stack = recording.stack(recording.start_of(turn).call);
    stack.find(|&call| !recording.calls[call].function.is_closure)
}

/// The turns in which the search, at `node`, considers one more piece. They are those of the
/// loops that make moves, and of the loops beside these, such as a `filter`.
fn tries_at(recording: &Recording, search: &Search, node: usize) -> Vec<usize> {
    let owner = |turn: usize| owner(recording, turn);
    let depth = |turn: usize| {
        recording
            .turns_around(recording.turns[turn].steps.start)
            .take_while(|&outer| owner(outer) == owner(turn))
            .count()
    };
    let place = |turn: usize| {
        Some((
            Rc::as_ptr(&recording.calls[owner(turn)?].function),
            depth(turn),
        ))
    };
    let mut places: Vec<_> = search
        .moves
        .iter()
        .filter_map(|made| place(recording.steps[made.made_by].turn?))
        .collect();
    places.dedup();
    let at_the_node = (0..recording.turns.len())
        .filter(|&turn| search.node_at[recording.turns[turn].steps.start] == node);
    at_the_node
        .filter(|&turn| place(turn).is_some_and(|place| places.contains(&place)))
        .collect()
}
