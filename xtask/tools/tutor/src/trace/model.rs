//! A trace as plain data, which the terminal and the page both show.

use grader::message::Message;
use oracle::Square;
use protocol::Variable;
use queens::Board;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Trace {
    /// The call.
    pub title: String,
    /// Where the arguments came from, and what the trace cannot show.
    pub preface: String,
    /// How the page draws a piece.
    pub symbol: char,
    /// The student's files.
    pub files: Vec<File>,
    /// The first is before anything happens.
    pub frames: Vec<Frame>,
    /// The calls of the student's functions and closures, in the order in which they begin.
    pub calls: Vec<Call>,
    /// For a search, its tree. A parent comes before its children.
    pub nodes: Vec<Node>,
    /// For a threat function, the squares of the line that decides the answer.
    pub line: Vec<Square>,
    /// The trace in figures.
    pub summary: String,
    /// The answer beside the right one, and the evidence.
    #[serde(skip)]
    pub ending: Message,
    /// What the student's code printed.
    #[serde(skip)]
    pub output: String,
}

#[derive(Serialize)]
pub struct File {
    /// As messages show it.
    pub path: String,
    pub lines: Vec<String>,
    /// The lines of functions that ran, on which nothing ran.
    pub never_run: Vec<usize>,
}

/// A line, counted from 1, of the file at an index.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Position {
    pub file: usize,
    pub line: usize,
}

/// One step.
#[derive(Clone, Default, Serialize)]
pub struct Frame {
    pub caption: String,
    pub tone: Tone,
    pub position: Option<Position>,
    /// Whether the statement on that line is about to run.
    #[serde(skip)]
    pub is_statement: bool,
    /// The innermost call that is open.
    pub call: Option<usize>,
    /// How many calls are open.
    pub depth: usize,
    /// Those of that call.
    pub variables: Vec<Variable>,
    /// One string for each row. Empty if the code has no board.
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
    /// The step that the evidence is about.
    Suspect,
}

#[derive(Serialize)]
pub struct Call {
    /// Such as `count_from(board, 2)`.
    pub title: String,
    pub parent: Option<usize>,
    /// The frame at which it returns, if it does.
    pub end: Option<usize>,
    /// What it returns, if that can be shown.
    pub result: Option<String>,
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
    /// The nodes from the root down to this one.
    pub fn path(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> =
            std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect();
        path.reverse();
        path
    }

    /// The code of a line, without its indentation.
    pub fn code(&self, position: Position) -> &str {
        let line = self.files[position.file]
            .lines
            .get(position.line.saturating_sub(1));
        line.map_or("", |line| line.trim())
    }
}
