//! A solver: the earliest step that led to its wrong answer.
//!
//! A step is judged by what came of it. An attacked square is wrong only if a board with it is
//! counted or returned, and a square that is passed over only if a solution is then missed. So
//! a search that prunes, uses symmetry or tests only full boards breaks no rule here.

use course::{Function, Kind, Task};
use oracle::Piece;
use protocol::{Action, Expected, FromValue, Value};
use queens::Board;

use super::ending::panicking_step;
use super::full_board::{lost, unfinished};
use super::kind::FindingKind;
use super::model::{Finding, Run};
use super::words::a_line;
use super::{counting, decision, endless, state};
use crate::recording::{ProbeKind, Recording};
use crate::run::CallFailure;
use crate::search::{Placement, Puzzle, Search, is_within};

/// Beyond this size there are too many solutions to list.
const LARGEST_JUDGED: usize = 8;

/// What a call of a solver is asked to do. `None` for any other function.
pub fn puzzle(function: &Function, arguments: &[Value]) -> Option<Puzzle> {
    match (function.kind, arguments) {
        (Kind::Find(piece) | Kind::Count(piece), [size]) => Some(Puzzle {
            size: size.number()?,
            piece: Some(piece),
            start: Vec::new(),
        }),
        (Kind::Task(Task::Search), [Value::Board(start), Value::Text(pieces), ..]) => {
            Some(Puzzle {
                size: start.size(),
                piece: [Piece::Rook, Piece::Queen]
                    .into_iter()
                    .find(|piece| *pieces == format!("{}s", piece.name())),
                start: start.pieces().collect(),
            })
        }
        _ => None,
    }
}

pub(super) fn finding(run: Run) -> Option<Finding> {
    let puzzle = puzzle(run.function, run.arguments);
    let Some(puzzle) = puzzle.filter(|puzzle| puzzle.size <= LARGEST_JUDGED) else {
        return endless::finding(run);
    };
    let search = Search::read(run.recording, puzzle.clone());
    // A search for one solution leaves its pieces where they are once it has found it.
    let until = match run.function.kind {
        Kind::Count(_) => None,
        _ => search
            .as_ref()
            .and_then(first_solution)
            .or_else(|| first_success(run.recording)),
    };
    // What a search does after it has spoilt its state says little.
    let unrestored = state::unrestored(run, search.as_ref(), until.unwrap_or(usize::MAX));
    if let Some(finding) = unrestored.or_else(|| endless::finding(run)) {
        return Some(finding);
    }
    match (&search, run.answer()) {
        (Some(search), Some(Value::Number(count))) => counting::finding(run, search, *count),
        (Some(search), Some(Value::Option(board))) => {
            of_a_board(run, search, board.as_deref().and_then(Value::board))
        }
        (Some(search), Some(shown)) => of_the_boards_shown(run, search, shown),
        (Some(search), None) => {
            past_a_full_board(run, search).or_else(|| off_the_board(run, search))
        }
        (None, answer) => answer
            .and_then(Value::board)
            .and_then(|board| placed_on_an_attack(run, &puzzle, board)),
    }
}

/// The first step at which the search holds a solution.
fn first_solution(search: &Search) -> Option<usize> {
    let mut moves = search.moves.iter();
    Some(
        moves
            .find(|made| {
                search
                    .puzzle
                    .is_solution(&search.nodes[made.node].placement)
            })?
            .step,
    )
}

/// The step at which a recursive call first says that it has succeeded.
fn first_success(recording: &Recording) -> Option<usize> {
    let recursive =
        (0..recording.calls.len()).filter(|&call| recording.recursive_parent(call).is_some());
    let successes = recursive.map(|call| &recording.calls[call]).filter(|call| {
        call.result
            .as_ref()
            .is_some_and(|result| result.is_success())
    });
    successes.map(|call| call.steps.end - 1).min()
}

fn of_a_board(run: Run, search: &Search, returned: Option<&Board>) -> Option<Finding> {
    let (puzzle, recording) = (&search.puzzle, run.recording);
    let pieces: Option<Placement> = returned.map(|board| board.pieces().collect());
    let is_right = returned.is_some_and(|board| board.size() == puzzle.size)
        && pieces
            .as_ref()
            .is_some_and(|pieces| puzzle.is_solution(pieces));
    if is_right {
        return None;
    }
    if let Some(step) = first_solution(search) {
        let instead = match &pieces {
            None => "None",
            Some(pieces) if pieces.is_empty() => "an empty board",
            Some(_) => "a different board",
        };
        return Some(lost(
            run,
            search,
            step,
            &format!("Your function had this solution, but it returned {instead}."),
        ));
    }
    let success = first_success(recording);
    let is_returned = |&step: &usize| Some(search.placement_at(step)) == pieces.as_ref();
    let step = success.or_else(|| (0..recording.steps.len()).rfind(is_returned));
    let outcome = if pieces.is_some() {
        "returned the board"
    } else {
        "treated the board as a solution"
    };
    let accepted = step.and_then(|step| decision::accepted(run, search, step, outcome));
    let unfinished = success.and_then(|step| {
        unfinished(
            run,
            search,
            recording.last_step_of(recording.steps[step].call),
            "treated this board as a solution",
        )
    });
    let missed = || {
        if success.is_none() {
            decision::passed_over(run, search, puzzle.solutions().iter())
        } else {
            None
        }
    };
    accepted.or(unfinished).or_else(missed)
}

/// Exercise 9, whose answer is the boards that it showed to `on_solution`.
fn of_the_boards_shown(run: Run, search: &Search, answer: &Value) -> Option<Finding> {
    let read = |answer: &Value| {
        let (boards, did_break) = <(Vec<Board>, bool)>::from_value(answer)?;
        Some((
            boards
                .iter()
                .map(|board| board.pieces().collect())
                .collect::<Vec<Placement>>(),
            did_break,
        ))
    };
    let Expected::Exactly(right) = run.expected else {
        return None;
    };
    let ((right, should_break), (shown, did_break)) = (read(right)?, read(answer)?);
    let step_of = |placement: &Placement| {
        Some(
            search
                .nodes
                .iter()
                .find(|node| *node.placement == *placement)?
                .first_step,
        )
    };
    if should_break && shown.starts_with(&right) && (shown.len() > right.len() || !did_break) {
        let says = "`on_solution` returned Break for this board.";
        return Some(lost(run, search, step_of(right.last()?)?, says));
    }
    if let Some(finding) = changed_start(run, search) {
        return Some(finding);
    }
    let wrong = shown
        .iter()
        .find(|board| !right.contains(board))
        .and_then(step_of);
    let accepted = wrong.and_then(|step| {
        let shown_at = (step..search.node_at.len())
            .take_while(|&later| search.node_at[later] == search.node_at[step])
            .last()?;
        decision::accepted(run, search, shown_at, "passed the board to `on_solution`")
            .or_else(|| unfinished(run, search, shown_at, "passed this board to `on_solution`"))
    });
    // A search that was told to stop might have come to the others later.
    let missed = right
        .iter()
        .filter(|board| !did_break && !shown.contains(board));
    accepted.or_else(|| decision::passed_over(run, search, missed))
}

/// The first move that takes a given piece away, or tries a row that was given filled.
fn changed_start(run: Run, search: &Search) -> Option<Finding> {
    let start = &search.puzzle.start;
    let question = "What should your search do at a row that has a piece already?";
    let (node, says, square) = search.nodes.iter().find_map(|node| {
        if !is_within(start, &node.placement) {
            let lost = *start.iter().find(|piece| !node.placement.contains(piece))?;
            return Some((
                node,
                format!("Your search lost {lost:?}, which is a piece of `start`."),
                lost,
            ));
        }
        let square = node.square?;
        let given = start.iter().find(|given| given.0 == square.0)?;
        Some((
            node,
            format!("Your search placed {square:?}, in a row where `start` already has {given:?}."),
            square,
        ))
    })?;
    let step = run.recording.cause_of_change(node.first_step);
    let finding =
        Finding::new(FindingKind::ChangesStart, step, says, question).quoting(run, [step]);
    Some(finding.on(search.puzzle.board(&node.placement), &[square]))
}

/// A search that panics or never ends, and has gone on from a square that is off the board.
fn off_the_board(run: Run, search: &Search) -> Option<Finding> {
    let is_outside = |node: usize| {
        search.nodes[node]
            .square
            .is_some_and(|square| !search.puzzle.contains(square))
    };
    let made = search.moves.iter().find(|made| is_outside(made.node))?;
    let above = search.nodes[made.node].parent?;
    let is_the_first_fault = search.puzzle.is_safe(&search.nodes[above].placement);
    if run.result.is_ok() || !is_the_first_fault {
        return None;
    }
    decision::accepted(run, search, made.step, "searched from there")
}

/// A panic that comes when the search already has all its pieces.
fn past_a_full_board(run: Run, search: &Search) -> Option<Finding> {
    let recording = run.recording;
    if !matches!(run.result, Err(CallFailure::Panic(..))) || recording.is_cut {
        return None;
    }
    let step = panicking_step(run)?;
    let call = recording
        .stack(recording.steps[step].call)
        .find(|&call| recording.recursive_parent(call).is_some())?;
    let entry = recording.calls[call].steps.start;
    let placement = search.placement_at(entry);
    let is_in_a_try = recording.steps[recording.last_step_of(call)]
        .probe
        .loops()
        .next()
        .is_some();
    if placement.len() < search.puzzle.size || !is_in_a_try {
        return None;
    }
    let says = format!(
        "The board was full when `{}` began, but that call tried another square.",
        recording.title(call)
    );
    let question = "When every row has a piece, does your function return?";
    let before_the_loop = recording
        .on_from(entry)
        .take_while(|&step| recording.steps[step].kind() != ProbeKind::Turn);
    let base_case = before_the_loop.filter(|&step| {
        recording.steps[step].kind() == ProbeKind::Test
            || !recording.steps[step].probe.blocks.is_empty()
    });
    let finding = Finding::new(FindingKind::PastFullBoard, entry, says, question);
    Some(
        finding
            .ending_in_the_panic(
                run,
                &base_case
                    .chain(recording.calls[call].made_by)
                    .collect::<Vec<_>>(),
            )
            .on(search.puzzle.board(placement), &[]),
    )
}

/// For code that makes no search on its `Board`: the `place` that spoilt the board that it
/// returned.
fn placed_on_an_attack(run: Run, puzzle: &Puzzle, returned: &Board) -> Option<Finding> {
    let returned: Placement = returned.pieces().collect();
    run.recording.board_uses.iter().find_map(|used| {
        let Action::Place(square) = used.what.action else {
            return None;
        };
        let placement: Placement = used.what.after().pieces().collect();
        let (line, attacker) = puzzle.attacker(&placement, square)?;
        if !is_within(&placement, &returned) {
            return None;
        }
        let says = format!(
            "Your function placed {square:?}, which shares {} with {attacker:?}.",
            a_line(line)
        );
        let finding = Finding::new(
            FindingKind::BuildsOnAttack,
            used.step,
            says,
            "Where do the numbers of this square come from, and what tests them?",
        );
        Some(
            finding
                .quoting(run, [used.step])
                .on(used.what.after(), &[square]),
        )
    })
}
