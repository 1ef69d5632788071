//! A trace as plain data, which the terminal and the page both show.

use std::iter;

use grader::message::Message;
use oracle::Square;
use serde::Serialize;

/// Steps, calls, scopes and nodes refer to each other by index.
#[derive(Default, Serialize)]
pub struct Trace {
    /// The call.
    pub title: String,
    /// Where the arguments came from, and what the trace cannot show.
    pub preface: String,
    /// The student's files.
    pub files: Vec<File>,
    /// The first is before anything happens.
    pub steps: Vec<Step>,
    /// The calls of the student's functions and closures, in the order in which they begin.
    pub calls: Vec<Call>,
    /// Each different set of variables. The first is empty.
    pub scopes: Vec<Scope>,
    /// For a search, its tree. A parent comes before its children.
    pub nodes: Vec<Node>,
    /// For a threat function, the squares of the line that decides the answer.
    pub line: Vec<Square>,
    /// The trace in figures.
    pub summary: String,
    /// For each step of the recording, the step that shows it.
    #[serde(skip)]
    pub shown_at: Vec<usize>,
    /// The answer beside the right one, and the finding.
    #[serde(skip)]
    pub ending: Message,
    /// What the student's code printed.
    #[serde(skip)]
    pub output: String,
}

/// The name and the value of each variable of one call.
pub type Scope = Vec<(String, String)>;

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

/// One moment. Its variables and its board are those of the same moment.
#[derive(Clone, Default, Serialize)]
pub struct Step {
    /// What happens on the marked line. Empty if that line is only about to run.
    pub caption: String,
    /// What has just happened on the board, and why.
    pub note: String,
    pub tone: Tone,
    pub position: Option<Position>,
    /// The innermost call that is open.
    pub call: Option<usize>,
    /// How many calls are open.
    pub depth: usize,
    /// The variables of that call.
    pub scope: usize,
    /// Those of them that are new, or have changed since that call's last step.
    pub changed: Vec<String>,
    /// One string for each row. Empty if the code has no board.
    pub board: Vec<String>,
    /// The square that the note is about.
    pub square: Option<Square>,
    /// The squares of the given board that have just been looked at.
    pub looks: Vec<Square>,
    /// The pieces that attack another.
    pub clashing: Vec<Square>,
    /// Where the search is in its tree.
    pub node: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    /// A dead end, or the removal of a piece that was safe.
    Retreat,
    Solution,
    /// The step of the finding that `check` shows.
    Fault,
}

#[derive(Serialize)]
pub struct Call {
    /// Such as `count_from(board, 2)`.
    pub title: String,
    pub caller: Option<Caller>,
    /// The step at which it returns, if it does.
    pub end: Option<usize>,
}

/// The call that waits for another.
#[derive(Clone, Copy, Serialize)]
pub struct Caller {
    pub call: usize,
    /// The line at which it waits.
    pub position: Position,
    /// Its variables meanwhile.
    pub scope: usize,
}

/// A placement that the search reached.
#[derive(Serialize)]
pub struct Node {
    /// `None` for the root.
    pub parent: Option<usize>,
    /// The piece that was added to its parent.
    pub square: Option<Square>,
    pub kind: NodeKind,
    /// The step that first reached it.
    pub step: usize,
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
            iter::successors(Some(node), |&node| self.nodes[node].parent).collect();
        path.reverse();
        path
    }

    /// The calls that wait at this step, the nearest first.
    pub fn waiting(&self, step: &Step) -> impl Iterator<Item = Caller> {
        let nearest = step.call.and_then(|call| self.calls[call].caller);
        iter::successors(nearest, |caller| self.calls[caller.call].caller)
    }

    /// The code of a line, without its indentation.
    pub fn code(&self, position: Position) -> &str {
        let line = self.files[position.file]
            .lines
            .get(position.line.saturating_sub(1));
        line.map_or("", |line| line.trim())
    }
}
