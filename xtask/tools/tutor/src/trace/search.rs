//! The board of a solver: each `place`, each `remove`, and each question to `crate::threats`.

use grader::evidence::asked_about;
use oracle::{Line, Piece, Square};
use protocol::{Action, BoardStep};
use queens::Board;
use term::text::counted;

use super::board_view::BoardView;
use super::model::{Frame, NodeKind, Tone, Trace};
use super::tree::Tree;

pub struct Search {
    /// `None` if the rules are not those of rooks or queens.
    piece: Option<Piece>,
    start: Board,
    tree: Tree,
    /// Whether the recording ends before the search does.
    was_stopped: bool,
    places: usize,
    removes: usize,
}

impl Search {
    pub fn new(piece: Option<Piece>, start: Board, was_stopped: bool) -> Search {
        let tree = Tree::new(piece, &start);
        Search {
            piece,
            start,
            tree,
            was_stopped,
            places: 0,
            removes: 0,
        }
    }

    fn attacker(&self, board: &Board, square: Square) -> Option<Square> {
        self.piece?
            .attacker(board, square)
            .map(|(_, attacker)| attacker)
    }

    fn placing(&mut self, after: &Board, square: Square, index: usize) -> Frame {
        self.tree.place(after, square, index);
        let mut frame = Frame::new(after, format!("place {square:?}"));
        if let Some(attacker) = self.attacker(after, square) {
            frame.caption += &format!(": attacked by {attacker:?}");
        } else if self.tree.nodes[self.tree.at].kind == NodeKind::Solution {
            frame.caption += ": a solution";
            frame.tone = Tone::Solution;
        }
        frame
    }
}

/// The caption of a call of a stand-in.
pub fn asking(board: &Board, line: Line, through: Option<Square>) -> String {
    let answer = if line.attacking_pair(board, through).is_some() {
        "true, a threat"
    } else {
        "false, no threat"
    };
    format!("ask about {}: {answer}", asked_about(line, through))
}

impl BoardView for Search {
    fn opening(&self) -> Frame {
        Frame::new(&self.start, "before the first step")
    }

    fn frame(&mut self, step: &BoardStep, index: usize) -> Option<Frame> {
        let after = step.after();
        let has_effect = after != step.board;
        let mut frame = match step.action {
            Action::Place(square) if has_effect => self.placing(&after, square, index),
            Action::Remove(square) if has_effect => {
                self.tree.go_to(&after);
                Frame::new(&after, format!("remove {square:?}"))
            }
            Action::Place(square) => Frame::new(
                &after,
                format!("place {square:?}: that square is taken already"),
            ),
            Action::Remove(square) => {
                Frame::new(&after, format!("remove {square:?}: that square was empty"))
            }
            Action::Threat(line, through) => Frame::new(&after, asking(&after, line, through)),
            _ => return None,
        };
        match step.action {
            Action::Place(square) => (self.places, frame.square) = (self.places + 1, Some(square)),
            Action::Remove(square) => {
                (self.removes, frame.square) = (self.removes + 1, Some(square))
            }
            _ => {}
        }
        frame.node = self.tree.at;
        frame.clashing = after
            .pieces()
            .filter(|&piece| self.attacker(&after, piece).is_some())
            .collect();
        Some(frame)
    }

    fn finish(self: Box<Self>, trace: &mut Trace) {
        if self.piece == Some(Piece::Rook) {
            trace.symbol = '♜';
        }
        trace.nodes = self.tree.finish(self.was_stopped);
        let of_kind = |kind| trace.nodes.iter().filter(move |node| node.kind == kind);
        for node in of_kind(NodeKind::DeadEnd) {
            trace.frames[node.frame].caption += ": a dead end";
        }
        trace.summary += &format!(
            "; {}, {}",
            counted(self.places, "place"),
            counted(self.removes, "remove")
        );
        if self.piece.is_some() {
            let dead_ends = counted(of_kind(NodeKind::DeadEnd).count(), "dead end");
            let solutions = counted(of_kind(NodeKind::Solution).count(), "solution");
            trace.summary += &format!("; {dead_ends}, {solutions}");
        }
    }
}
