//! The nodes of a diagram, and the table that never makes the same one twice.
//!
//! Changing any one square spoils a solution, so a path to [`TRUE`] skips no
//! variable. A node's children therefore say which variable it asks about.

use rustc_hash::FxHashMap;

/// A node's place in its diagram. Children come before their parents.
pub type NodeId = u32;

/// The terminal that says "not a solution".
pub const FALSE: NodeId = 0;
/// The terminal that says "a solution".
pub const TRUE: NodeId = 1;

/// One question: is there a queen on this square?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// The square, in reading order. For a terminal, the number of squares.
    pub variable: u32,
    /// Where to go if the square is empty.
    pub low: NodeId,
    /// Where to go if it holds a queen.
    pub high: NodeId,
    /// How many paths lead from here to [`TRUE`].
    pub solutions: u32,
}

/// The "unique table": equal nodes get the same id, which keeps a diagram reduced.
pub(crate) struct NodeTable {
    nodes: Vec<Node>,
    /// For each node, its parent that allows no queen, or `FALSE` if there is
    /// none yet. Most nodes are of that kind, and this finds them without hashing.
    empty_parent: Vec<NodeId>,
    /// All the other nodes, by `(low, high)`.
    by_children: FxHashMap<(NodeId, NodeId), NodeId>,
}

impl NodeTable {
    pub fn new(size: usize) -> NodeTable {
        let terminal = |id, solutions| Node {
            variable: (size * size) as u32,
            low: id,
            high: id,
            solutions,
        };
        NodeTable {
            nodes: vec![terminal(FALSE, 0), terminal(TRUE, 1)],
            empty_parent: vec![FALSE; 2],
            by_children: FxHashMap::default(),
        }
    }

    /// The one node with this question and these answers.
    #[inline]
    pub fn node(&mut self, variable: u32, low: NodeId, high: NodeId) -> NodeId {
        let known = match (low, high) {
            (FALSE, FALSE) => return FALSE,
            (_, FALSE) => &mut self.empty_parent[low as usize],
            _ => self.by_children.entry((low, high)).or_insert(FALSE),
        };
        if *known != FALSE {
            return *known;
        }
        let id = self.nodes.len() as NodeId;
        *known = id;
        self.nodes.push(Node {
            variable,
            low,
            high,
            solutions: self.nodes[low as usize].solutions + self.nodes[high as usize].solutions,
        });
        self.empty_parent.push(FALSE);
        id
    }

    /// "The squares from `first` on are empty, up to the one that `rest` asks about."
    pub fn empty_from(&mut self, first: u32, rest: NodeId) -> NodeId {
        if rest == FALSE {
            return FALSE;
        }
        (first..self.nodes[rest as usize].variable)
            .rfold(rest, |rest, variable| self.node(variable, rest, FALSE))
    }

    pub fn into_nodes(self) -> Vec<Node> {
        self.nodes
    }
}
