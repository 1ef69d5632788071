//! Works out a search's tree from the boards that it leaves.
//!
//! It goes by what is on a board and not by which board it is. So a search that copies
//! boards gives the same tree as one that takes pieces back.

use std::collections::HashMap;

use oracle::{Line, Piece, Square};
use queens::Board;

use super::model::{Node, NodeKind};

pub struct Tree {
    /// `None` if the rules are not those of rooks or queens. Then nothing is judged.
    piece: Option<Piece>,
    pub nodes: Vec<Node>,
    /// The board of each node.
    boards: Vec<Board>,
    /// The node that each board last stood for.
    seen: HashMap<Board, usize>,
    children: HashMap<(usize, Board), usize>,
    /// Where the search is.
    pub at: usize,
}

impl Tree {
    /// A tree whose root is `start`.
    pub fn new(piece: Option<Piece>, start: &Board) -> Tree {
        let mut tree = Tree {
            piece,
            nodes: Vec::new(),
            boards: Vec::new(),
            seen: HashMap::from([(start.clone(), 0)]),
            children: HashMap::new(),
            at: 0,
        };
        tree.add(None, None, start, 0);
        tree
    }

    /// Goes down to `board`, which has just been given a piece on `square`.
    pub fn place(&mut self, board: &Board, square: Square, frame: usize) {
        let mut before = board.clone();
        before.remove(square.0, square.1);
        self.go_to(&before);
        let edge = (self.at, board.clone());
        self.at = match self.children.get(&edge) {
            Some(&known) => known,
            None => self.add(Some(self.at), Some(square), board, frame),
        };
        self.children.insert(edge, self.at);
        self.seen.insert(board.clone(), self.at);
    }

    /// Goes to the node of `board`. If pieces were taken back out of order it has none,
    /// and then this goes up until every piece of the node is on `board`.
    pub fn go_to(&mut self, board: &Board) {
        if let Some(&node) = self.seen.get(board) {
            self.at = node;
            return;
        }
        let is_kept = |piece| board.pieces().any(|other| other == piece);
        while let Some(parent) = self.nodes[self.at].parent
            && !self.boards[self.at].pieces().all(is_kept)
        {
            self.at = parent;
        }
    }

    /// Marks the dead ends. A search that was stopped had not finished with its last path.
    pub fn finish(mut self, was_stopped: bool) -> Vec<Node> {
        let mut leads_on = vec![false; self.nodes.len()];
        for node in self
            .nodes
            .iter()
            .filter(|node| node.kind != NodeKind::Attacked)
        {
            if let Some(parent) = node.parent {
                leads_on[parent] = true;
            }
        }
        let last = was_stopped.then_some(self.at);
        for node in std::iter::successors(last, |&node| self.nodes[node].parent) {
            leads_on[node] = true;
        }
        for ((node, board), leads_on) in self.nodes.iter_mut().zip(&self.boards).zip(leads_on) {
            if node.kind == NodeKind::Open && !leads_on && is_stuck(board, self.piece) {
                node.kind = NodeKind::DeadEnd;
            }
        }
        self.nodes
    }

    fn add(
        &mut self,
        parent: Option<usize>,
        square: Option<Square>,
        board: &Board,
        frame: usize,
    ) -> usize {
        let kind = if lines(self.piece).iter().any(|line| line.has_threat(board)) {
            NodeKind::Attacked
        } else if self.piece.is_some() && board.pieces().count() == board.size() {
            NodeKind::Solution
        } else {
            NodeKind::Open
        };
        self.nodes.push(Node {
            parent,
            square,
            kind,
            frame,
        });
        self.boards.push(board.clone());
        self.nodes.len() - 1
    }
}

/// Whether some empty row or column has no safe square left. A faulty search may also
/// give up on a board that is not stuck, and that is no dead end.
fn is_stuck(board: &Board, piece: Option<Piece>) -> bool {
    let joins_a_piece = |line: Line, square| board.pieces().any(|other| line.joins(other, square));
    let is_attacked = |square| lines(piece).iter().any(|&line| joins_a_piece(line, square));
    let all = || 0..board.size();
    all().any(|i| {
        let row = !joins_a_piece(Line::Row, (i, 0)) && all().all(|j| is_attacked((i, j)));
        row || !joins_a_piece(Line::Column, (0, i)) && all().all(|j| is_attacked((j, i)))
    })
}

/// The directions in which `piece` is known to attack.
fn lines(piece: Option<Piece>) -> &'static [Line] {
    piece.map_or(&[], Piece::lines)
}
