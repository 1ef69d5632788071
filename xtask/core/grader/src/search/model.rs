//! A search as data: its puzzle, its tree, and where it is at each step.

use std::collections::HashMap;
use std::iter;
use std::rc::Rc;

use oracle::{Line, Piece, Square};
use queens::Board;

use crate::recording::Recording;

/// The squares that hold a piece, in reading order. A faulty solver may have some off the board.
pub type Placement = Vec<Square>;

/// One way to read a recording: the placement at each of its steps.
pub(super) type Reading = Vec<Rc<Placement>>;

/// What a solver is asked to do.
#[derive(Clone)]
pub struct Puzzle {
    /// The size of the board.
    pub size: usize,
    /// `None` if the rules are not those of rooks or queens.
    pub piece: Option<Piece>,
    /// The pieces that are given.
    pub start: Placement,
}

/// A search, as far as it was recorded.
pub struct Search {
    /// What it is for.
    pub puzzle: Puzzle,
    /// The variable that holds its placement. `None` if the open calls' choices make that up.
    pub variable: Option<String>,
    /// Each placement that it reached. The root is first, and a parent comes before its children.
    pub nodes: Vec<Node>,
    /// Where it is at each step.
    pub node_at: Vec<usize>,
    /// Each time that it added a piece, in order.
    pub moves: Vec<Move>,
    /// The number that its loop gives to the first column: 0, or in some code 1.
    pub first_index: i128,
}

/// A placement that a search reached.
pub struct Node {
    /// Its pieces.
    pub placement: Rc<Placement>,
    /// The placement that it was first reached from.
    pub parent: Option<usize>,
    /// The piece that was added to that one.
    pub square: Option<Square>,
    /// The step at which it was first seen.
    pub first_step: usize,
}

/// A piece that was added.
#[derive(Clone, Copy)]
pub struct Move {
    /// The node that this led to.
    pub node: usize,
    /// The first step at that node.
    pub step: usize,
    /// The step whose code added the piece.
    pub made_by: usize,
}

impl Search {
    pub(super) fn of(recording: &Recording, puzzle: Puzzle, reading: &Reading) -> Search {
        let start = Rc::new(puzzle.start.clone());
        let mut known = HashMap::from([(Rc::clone(&start), 0)]);
        let root = Node {
            placement: start,
            parent: None,
            square: None,
            first_step: 0,
        };
        let mut search = Search {
            puzzle,
            variable: None,
            nodes: vec![root],
            node_at: Vec::new(),
            moves: Vec::new(),
            first_index: 0,
        };
        let mut at = 0;
        for (step, placement) in reading.iter().enumerate() {
            if *placement != search.nodes[at].placement {
                let has_grown = !is_within(placement, &search.nodes[at].placement);
                at = match known.get(placement) {
                    Some(&node) => node,
                    None => search.add_node(placement, at, step, &known),
                };
                known.insert(Rc::clone(placement), at);
                if has_grown {
                    let made_by = recording.cause_of_change(step);
                    search.moves.push(Move {
                        node: at,
                        step,
                        made_by,
                    });
                }
            }
            search.node_at.push(at);
        }
        search
    }

    fn add_node(
        &mut self,
        placement: &Rc<Placement>,
        from: usize,
        step: usize,
        known: &HashMap<Rc<Placement>, usize>,
    ) -> usize {
        let is_earlier = |&node: &usize| is_within(&self.nodes[node].placement, placement);
        let on_the_way = self.path(from).find(is_earlier).unwrap_or(0);
        // A search that keeps a list of placements to try jumps about in its tree.
        let one_less = placement.iter().rev().find_map(|left_out| {
            let others: Placement = placement
                .iter()
                .copied()
                .filter(|piece| piece != left_out)
                .collect();
            known.get(&others).copied()
        });
        let is_next = self.nodes[on_the_way].placement.len() + 1 == placement.len();
        let parent = if is_next {
            on_the_way
        } else {
            one_less.unwrap_or(on_the_way)
        };
        let is_new = |piece: &&Square| !self.nodes[parent].placement.contains(piece);
        self.nodes.push(Node {
            placement: Rc::clone(placement),
            parent: Some(parent),
            square: placement.iter().rfind(is_new).copied(),
            first_step: step,
        });
        self.nodes.len() - 1
    }

    /// A node, and then each above it.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// The placement at a step.
    pub fn placement_at(&self, step: usize) -> &Placement {
        &self.nodes[self.node_at[step]].placement
    }

    /// What it fills one after another: rows, unless its tries on one board share a column.
    pub fn direction(&self) -> Line {
        let mut last_child: HashMap<usize, Square> = HashMap::new();
        let (mut in_a_row, mut in_a_column) = (0, 0);
        for node in &self.nodes {
            if let Some((parent, square)) = node.parent.zip(node.square)
                && let Some(sibling) = last_child.insert(parent, square)
            {
                in_a_row += usize::from(sibling.0 == square.0);
                in_a_column += usize::from(sibling.1 == square.1);
            }
        }
        if in_a_column > in_a_row {
            Line::Column
        } else {
            Line::Row
        }
    }
}

impl Puzzle {
    /// A piece of `placement` that attacks `square`, and the line that they share.
    pub fn attacker(&self, placement: &[Square], square: Square) -> Option<(Line, Square)> {
        let lines = self.piece?.lines();
        let mut others = placement.iter().filter(|&&other| other != square);
        others
            .find_map(|&other| Some((*lines.iter().find(|line| line.joins(square, other))?, other)))
    }

    /// Whether `square` is on the board.
    pub fn contains(&self, (row, column): Square) -> bool {
        row.max(column) < self.size
    }

    /// Whether every piece is on the board, and none is attacked.
    pub fn is_safe(&self, placement: &[Square]) -> bool {
        placement
            .iter()
            .all(|&square| self.contains(square) && self.attacker(placement, square).is_none())
    }

    /// Whether it is safe and has all its pieces. Never, if the rules are not known.
    pub fn is_solution(&self, placement: &[Square]) -> bool {
        self.piece.is_some() && placement.len() == self.size && self.is_safe(placement)
    }

    /// Every solution on an empty board.
    pub fn solutions(&self) -> Vec<Placement> {
        (0..self.size).fold(vec![Vec::new()], |placements, row| {
            let squares = (0..self.size).map(|column| (row, column));
            let pairs = placements
                .iter()
                .flat_map(|placement| iter::repeat(placement).zip(squares.clone()));
            let safe =
                pairs.filter(|&(placement, square)| self.attacker(placement, square).is_none());
            safe.map(|(placement, square)| [&placement[..], &[square]].concat())
                .collect()
        })
    }

    /// The pieces of `placement` that are on the board.
    pub fn board(&self, placement: &[Square]) -> Board {
        let mut board = Board::new(self.size);
        for &(row, column) in placement.iter().filter(|&&square| self.contains(square)) {
            board.place(row, column);
        }
        board
    }

    /// `queen`, `rook` or `piece`.
    pub fn piece_name(&self) -> &'static str {
        self.piece.map_or("piece", Piece::name)
    }
}

/// Whether `whole` has every piece of `part`.
pub fn is_within(part: &[Square], whole: &[Square]) -> bool {
    part.iter().all(|piece| whole.contains(piece))
}
