//! The safe squares that a search never tried.

use std::collections::HashMap;

use oracle::{Line, Square};
use queens::Board;

use super::tries::{Search, Try};
use crate::evidence::fact::Fact;
use crate::fact_kind::FactKind;

/// A board with no attack that the search reached, and that is not full.
struct Node<'a> {
    board: &'a Board,
    /// The try that made it. For the empty board, the first try on it.
    origin: &'a Try<'a>,
    children: Vec<&'a Try<'a>>,
}

impl Node<'_> {
    fn sound_children(&self) -> usize {
        self.children.iter().filter(|child| child.is_sound).count()
    }

    fn depth(&self) -> usize {
        self.board.pieces().count()
    }
}

/// Only for a complete recording.
pub(super) fn first_gap(search: &Search) -> Option<Fact> {
    let nodes = nodes(search);
    let gaps: Vec<(&Node, Square)> = nodes
        .iter()
        .filter_map(|node| Some((node, untried(search, node)?)))
        .collect();
    // Going back could not have helped a board from which no safe square was tried at all.
    if let Some(&(node, square)) = gaps.iter().find(|(node, _)| node.sound_children() == 0) {
        return Some(if node.children.is_empty() {
            stops_short(node, square)
        } else {
            skips(search, node, square)
        });
    }
    let &(node, square) = gaps.first()?;
    if nodes
        .iter()
        .any(|other| other.depth() >= node.depth() && other.sound_children() > 1)
    {
        return Some(skips(search, node, square));
    }
    let first = node.children.iter().find(|child| child.is_sound)?;
    let says = format!(
        "it tried {:?}, and never came back to try {square:?}, which is safe too",
        first.square
    );
    let asks = "the first safe square may lead nowhere, or be one of several that work. How does your code get to the next?";
    Some(
        Fact::new(FactKind::NeverGoesBack, says, asks)
            .at(&first.step.site)
            .on(node.board, &[square], "safe, and never tried"),
    )
}

fn nodes<'a>(search: &'a Search) -> Vec<Node<'a>> {
    let mut nodes: Vec<Node> = Vec::new();
    let mut indexes: HashMap<&Board, usize> = HashMap::new();
    for this in &search.tries {
        let is_first_piece = this.before().pieces().next().is_none();
        for (board, is_node) in [
            (this.before(), is_first_piece),
            (&this.after, this.is_sound && !this.is_full()),
        ] {
            if is_node && !indexes.contains_key(board) {
                indexes.insert(board, nodes.len());
                nodes.push(Node {
                    board,
                    origin: this,
                    children: Vec::new(),
                });
            }
        }
        if let Some(&index) = indexes.get(this.before())
            && this.after != *this.before()
            && nodes[index]
                .children
                .iter()
                .all(|child| child.square != this.square)
        {
            nodes[index].children.push(this);
        }
    }
    nodes
}

/// A safe square of the lane that comes next at this node, if it was never tried there.
fn untried(search: &Search, node: &Node) -> Option<Square> {
    let is_in_an_empty_lane = |square: &Square| {
        node.board
            .pieces()
            .all(|piece| !search.lane.joins(piece, *square))
    };
    let own_tries = node.children.iter().copied();
    let tried = own_tries.chain(&search.tries).map(|this| this.square);
    let next = tried
        .chain((0..search.size).map(|index| (index, index)))
        .find(is_in_an_empty_lane)?;
    search
        .lane
        .squares(next, search.size)
        .into_iter()
        .find(|&square| {
            search.piece.attacker(node.board, square).is_none()
                && node.children.iter().all(|child| child.square != square)
        })
}

fn stops_short(node: &Node, square: Square) -> Fact {
    let says = format!(
        "after placing {:?} it went no further from this board, although {square:?} is safe",
        node.origin.square
    );
    let asks = "for this board, what stops it: your test for a safe square, your test for being finished, or a range?";
    Fact::new(FactKind::StopsShort, says, asks)
        .at(&node.origin.step.site)
        .on(node.board, &[square], "safe, and never tried")
}

fn skips(search: &Search, node: &Node, square: Square) -> Fact {
    let across = |(row, column): Square| row + column - search.lane_number((row, column));
    let name = if search.lane == Line::Row {
        "column"
    } else {
        "row"
    };
    let says = if search
        .tries
        .iter()
        .all(|this| across(this.square) != across(square))
    {
        format!(
            "it never placed a piece in {name} {}, although here {square:?} is safe",
            across(square)
        )
    } else {
        format!("on this board it never tried {square:?}, which is safe")
    };
    let asks = format!(
        "which {name}s does your loop go through, and what can skip one or end the loop early?"
    );
    Fact::new(FactKind::SkipsSquare, says, asks)
        .at(&node.children[0].step.site)
        .on(node.board, &[square], "safe, and never tried")
}
