//! The trace of a solver: each `place` and `remove`.

use grader::message::LARGEST_DRAWN;
use oracle::{Piece, Square};
use protocol::Step;
use queens::Board;
use queens::observe::Event;
use term::text::counted;

use super::model::{Frame, NodeKind, Tone, Trace};
use super::tree::{Tree, lines};
use crate::call::{Comparison, Judgement};

const UNDO: &str = "when a try fails, or the search comes back from one, is its piece taken \
                    off again with `remove`? And is each new piece checked along every line, once it \
                    is on the board?";

/// `None` if no piece was placed on a board that can be drawn.
pub fn trace(comparison: &Comparison, piece: Option<Piece>) -> Option<Trace> {
    let steps = comparison.outcome.steps.iter();
    let steps: Vec<_> = steps
        .filter(|step| step.board.size() <= LARGEST_DRAWN)
        .collect();
    let (start, _) = steps.iter().find_map(|step| Some((step, placed(step)?)))?;
    let start = comparison
        .question
        .board()
        .cloned()
        .unwrap_or(Board::new(start.board.size()));

    let count = |is: fn(Event) -> bool| steps.iter().filter(|step| is(step.event)).count();
    let places = count(|event| matches!(event, Event::Place(..)));
    let removes = count(|event| matches!(event, Event::Remove(..)));
    let boards = count(|event| matches!(event, Event::New | Event::Clone));
    let never_undoes = removes == 0 && boards <= 1;
    // A correct search may build on an attack too, if it only checks full boards.
    let is_doubted = comparison.judgement() == Judgement::Wrong || never_undoes;

    let mut tree = Tree::new(piece, &start);
    let mut frames = vec![Frame::new(&start, "the board before the first step")];
    let mut before = &start;
    // The first step that builds on an attack, and the two pieces.
    let mut first_fault = None;
    for step in &steps {
        let board = &step.board;
        let has_effect = board != std::mem::replace(&mut before, board);
        let mut frame = match step.event {
            Event::Place(row, column) if has_effect => {
                tree.place(board, (row, column), frames.len());
                placing(board, (row, column), piece, tree.nodes[tree.at].kind)
            }
            Event::Remove(row, column) if has_effect => {
                tree.go_to(board);
                Frame::new(board, format!("remove {:?}", (row, column)))
            }
            Event::Place(row, column) => idle(board, "place", (row, column), "is taken already"),
            Event::Remove(row, column) => idle(board, "remove", (row, column), "was empty"),
            _ => continue,
        };
        if is_doubted
            && let Some(square) = placed(step)
            && let Some([a, b]) = attack_without(board, square, piece)
        {
            frame.caption = format!("place {square:?}, with {a:?} and {b:?} still attacking");
            frame.tone = Tone::Suspect;
            first_fault.get_or_insert((frames.len(), a, b));
        }
        if let Event::Place(row, column) | Event::Remove(row, column) = step.event {
            frame.square = Some((row, column));
        }
        (frame.node, frame.clashing) = (tree.at, clashing(board, piece));
        frames.push(frame);
    }

    let mut trace = Trace {
        frames,
        symbol: if piece == Some(Piece::Rook) {
            '♜'
        } else {
            '♛'
        },
        nodes: tree.finish(comparison.outcome.result.is_err()),
        ..Trace::default()
    };
    for node in trace
        .nodes
        .iter()
        .filter(|node| node.kind == NodeKind::DeadEnd)
    {
        trace.frames[node.frame].caption += ": a dead end";
    }
    let nodes = |kind| trace.nodes.iter().filter(|node| node.kind == kind).count();
    let (places, removes) = (counted(places, "place"), counted(removes, "remove"));
    trace.summary = format!("{places}, {removes}, {} made", counted(boards, "board"));
    if piece.is_some() {
        let dead_ends = counted(nodes(NodeKind::DeadEnd), "dead end");
        let solutions = counted(nodes(NodeKind::Solution), "solution");
        trace.summary += &format!("; {dead_ends}, {solutions}");
    }
    if let Some((step, a, b)) = first_fault {
        trace.notes.push(format!(
            "at step {step} it went on, although {a:?} and {b:?} attack each other"
        ));
    }
    if never_undoes {
        trace.notes.push(match comparison.judgement() {
            Judgement::Right if first_fault.is_none() => {
                "it took no piece back. Any searching that it did in lists or \
                               numbers of its own cannot be seen here"
                    .to_string()
            }
            _ => "it never called `remove` and never copied its board, so every piece that \
                  it tried stayed there"
                .to_string(),
        });
    }
    if first_fault.is_some() || (never_undoes && comparison.judgement() == Judgement::Wrong) {
        trace.help = Some(UNDO.to_string());
    }
    Some(trace)
}

fn placed(step: &Step) -> Option<Square> {
    match step.event {
        Event::Place(row, column) => Some((row, column)),
        _ => None,
    }
}

fn placing(board: &Board, square: Square, piece: Option<Piece>, kind: NodeKind) -> Frame {
    let attacker = board.pieces().find(|&other| attacks(piece, square, other));
    let mut frame = Frame::new(board, format!("place {square:?}"));
    if let Some(attacker) = attacker {
        frame.caption += &format!(": attacked by {attacker:?}");
    } else if kind == NodeKind::Solution {
        frame.caption += ": a solution";
        frame.tone = Tone::Solution;
    }
    frame
}

/// A step that changed nothing.
fn idle(board: &Board, verb: &str, square: Square, why: &str) -> Frame {
    Frame::new(board, format!("{verb} {square:?}: that square {why}"))
}

fn attacks(piece: Option<Piece>, a: Square, b: Square) -> bool {
    a != b && lines(piece).iter().any(|line| line.joins(a, b))
}

fn clashing(board: &Board, piece: Option<Piece>) -> Vec<Square> {
    let pieces: Vec<_> = board.pieces().collect();
    let is_attacked = |&a: &Square| pieces.iter().any(|&b| attacks(piece, a, b));
    pieces.iter().copied().filter(is_attacked).collect()
}

/// Two pieces that attacked each other before the one on `square` came.
fn attack_without(board: &Board, square: Square, piece: Option<Piece>) -> Option<[Square; 2]> {
    let mut before = board.clone();
    before.remove(square.0, square.1);
    let mut lines = lines(piece).iter();
    lines.find_map(|line| line.attacking_pair(&before, None))
}
