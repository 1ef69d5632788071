//! A trace as plain data, which the terminal and the page both show.

use grader::message::Message;
use oracle::Square;
use queens::Board;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Trace {
    /// The call.
    pub title: String,
    /// Whose threat functions ran, and where the arguments came from.
    pub preface: String,
    /// How the page draws a piece.
    pub symbol: char,
    /// The first is the board before anything happens.
    pub frames: Vec<Frame>,
    /// For a search, its tree. A parent comes before its children.
    pub nodes: Vec<Node>,
    /// For a threat function, the squares of the line that decides the answer.
    pub line: Vec<Square>,
    /// The trace in figures.
    pub summary: String,
    /// What stands out in the trace, if the answer is not right.
    pub notes: Vec<String>,
    /// The question to ask about that.
    pub help: Option<String>,
    /// The answer beside the right one, or why there is none.
    #[serde(skip)]
    pub ending: Message,
    /// What the student's code printed.
    #[serde(skip)]
    pub output: String,
}

/// One step.
#[derive(Default, Serialize)]
pub struct Frame {
    pub caption: String,
    pub tone: Tone,
    /// One string for each row.
    pub board: Vec<String>,
    /// The square that this step is about.
    pub square: Option<Square>,
    /// Whether it is a look at that square of the board that the function was given.
    pub is_look: bool,
    /// The pieces that attack another.
    pub clashing: Vec<Square>,
    /// Where the search is in its tree.
    pub node: usize,
}

impl Frame {
    pub fn new(board: &Board, caption: impl Into<String>) -> Frame {
        Frame {
            caption: caption.into(),
            board: grader::message::rows(board),
            ..Frame::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    Solution,
    /// Something that correct code seldom does.
    Suspect,
}

/// A position that the search reached.
#[derive(Serialize)]
pub struct Node {
    /// `None` for the root, the empty board.
    pub parent: Option<usize>,
    /// The piece that was added to its parent.
    pub square: Option<Square>,
    pub kind: NodeKind,
    /// The frame that first reached it.
    pub frame: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    /// No piece attacks another, and the search went deeper safely, or was stopped first.
    Open,
    /// Two pieces attack each other.
    Attacked,
    /// No piece attacks another, but a row or a column has no safe square left.
    DeadEnd,
    Solution,
}

impl Trace {
    /// How many pieces the search has placed to reach this node.
    pub fn depth(&self, node: usize) -> usize {
        let parent = |&node: &usize| self.nodes.get(node)?.parent;
        std::iter::successors(parent(&node), parent).count()
    }
}
