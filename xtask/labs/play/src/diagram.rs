//! A set of solutions as a binary decision diagram, and the questions it answers.

use crate::build;
use crate::nodes::{FALSE, Node, NodeId, NodeTable, TRUE};
use crate::square::Square;
use crate::survey::Survey;

/// A reduced, ordered binary decision diagram with one variable for each
/// square, in reading order. Each path from the root to [`TRUE`] is a solution.
pub struct Diagram {
    size: usize,
    nodes: Vec<Node>,
    root: NodeId,
}

impl Diagram {
    /// The largest board that gets a diagram. The next needs about a gigabyte.
    pub const MAX_SIZE: usize = 14;

    /// The diagram of every solution. Panics past [`Diagram::MAX_SIZE`].
    pub fn build(size: usize) -> Diagram {
        assert!(size <= Diagram::MAX_SIZE, "too large for a diagram");
        Diagram::from_table(size, |table| build::all_solutions(size, table))
    }

    fn from_table(size: usize, fill: impl FnOnce(&mut NodeTable) -> NodeId) -> Diagram {
        let mut table = NodeTable::new(size);
        let root = fill(&mut table);
        let nodes = table.into_nodes();
        Diagram { size, nodes, root }
    }

    /// The number of rows of the board.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Every node, by [`NodeId`]: the two terminals, then children before parents.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Where every path starts.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// How many solutions the diagram holds.
    pub fn solutions(&self) -> u32 {
        self.nodes[self.root as usize].solutions
    }

    /// The diagram of those solutions that have all of `queens`.
    pub fn restrict(&self, queens: &[Square]) -> Diagram {
        let value = |square| {
            if queens.iter().any(|queen| queen.attacks(square)) {
                // The rules imply this. Saying so spares the walk most of the diagram.
                Some(false)
            } else {
                queens.contains(&square).then_some(true)
            }
        };
        if queens.iter().any(|&queen| value(queen) == Some(false)) {
            return Diagram::from_table(self.size, |_| FALSE);
        }
        let mut restriction = Restriction {
            source: &self.nodes,
            values: Square::all(self.size).map(value).collect(),
            copies: vec![NOT_VISITED; self.nodes.len()],
        };
        Diagram::from_table(self.size, |table| restriction.copy(self.root, table))
    }

    /// For each square in reading order, how many solutions have a queen there.
    ///
    /// One pass from the root down does it: the solutions that take an edge are
    /// the paths that reach it times the paths that go on from it.
    pub fn uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.size * self.size];
        let mut paths_to = vec![0; self.nodes.len()];
        paths_to[self.root as usize] = 1;
        for (id, node) in self.nodes.iter().enumerate().skip(2).rev() {
            let paths = paths_to[id];
            if node.low != FALSE {
                paths_to[node.low as usize] += paths;
            }
            if node.high != FALSE {
                paths_to[node.high as usize] += paths;
                uses[node.variable as usize] += paths * self.nodes[node.high as usize].solutions;
            }
        }
        uses
    }

    /// The queens of the first solution in reading order, if there is one.
    pub fn first_solution(&self) -> Option<Vec<Square>> {
        let mut queens = Vec::new();
        let mut id = self.root;
        while id > TRUE {
            let node = self.nodes[id as usize];
            if node.high == FALSE {
                id = node.low;
            } else {
                queens.push(Square::at(node.variable as usize, self.size));
                id = node.high;
            }
        }
        (id == TRUE).then_some(queens)
    }

    /// Everything about the position with these queens.
    pub fn survey(&self, queens: &[Square]) -> Survey {
        match queens {
            [] => self.survey_as_it_is(queens),
            _ => self.restrict(queens).survey_as_it_is(queens),
        }
    }

    /// For a diagram that is already restricted to `queens`.
    fn survey_as_it_is(&self, queens: &[Square]) -> Survey {
        Survey::counted(
            self.size,
            queens,
            self.uses(),
            self.solutions(),
            self.first_solution(),
        )
    }
}

const NOT_VISITED: NodeId = NodeId::MAX;

/// Copies a diagram, less the edges that disagree with some known values.
struct Restriction<'a> {
    source: &'a [Node],
    values: Vec<Option<bool>>,
    /// What each node of the source became, so that a shared node is visited once.
    copies: Vec<NodeId>,
}

impl Restriction<'_> {
    fn copy(&mut self, id: NodeId, table: &mut NodeTable) -> NodeId {
        if id <= TRUE {
            return id;
        }
        if self.copies[id as usize] != NOT_VISITED {
            return self.copies[id as usize];
        }
        let node = self.source[id as usize];
        let (low, high) = match self.values[node.variable as usize] {
            Some(true) => (FALSE, self.copy(node.high, table)),
            Some(false) => (self.copy(node.low, table), FALSE),
            None => (self.copy(node.low, table), self.copy(node.high, table)),
        };
        let copy = table.node(node.variable, low, high);
        self.copies[id as usize] = copy;
        copy
    }
}
