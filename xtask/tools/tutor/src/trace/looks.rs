//! The board of a threat function: the squares that it looks at, and the line that decides.

use oracle::{Line, Square};
use protocol::{Action, BoardStep};
use queens::Board;
use term::text::counted;

use super::board_view::BoardView;
use super::model::{Frame, Trace};
use super::search::asking;

pub struct Looks<'a> {
    line: Line,
    given: &'a Board,
    asked: Option<Square>,
    /// The squares of the line that was asked about, or else of one with a threat.
    marked: Vec<Square>,
    looks: usize,
}

impl<'a> Looks<'a> {
    pub fn new(line: Line, given: &'a Board, asked: Option<Square>) -> Looks<'a> {
        let threat = line.attacking_pair(given, None).map(|[first, _]| first);
        let marked = asked
            .or(threat)
            .map(|square| line.squares(square, given.size()));
        Looks {
            line,
            given,
            asked,
            marked: marked.unwrap_or_default(),
            looks: 0,
        }
    }
}

impl BoardView for Looks<'_> {
    fn opening(&self) -> Frame {
        let name = self.line.name();
        let caption = match (self.asked, self.marked.is_empty()) {
            (Some(_), _) => format!("the {name} that was asked about is marked"),
            (None, false) => format!("the marked {name} has a threat"),
            (None, true) => format!("no {name} has a threat"),
        };
        Frame::new(self.given, caption)
    }

    fn frame(&mut self, step: &BoardStep, _: usize) -> Option<Frame> {
        let board = &step.board;
        let square = match step.action {
            Action::Look(square) => square,
            Action::Pieces => {
                let pieces = counted(board.pieces().count(), "piece");
                return Some(Frame::new(board, format!("ask for all {pieces} at once")));
            }
            Action::Threat(line, through) => {
                return Some(Frame::new(board, asking(board, line, through)));
            }
            _ => return None,
        };
        self.looks += 1;
        let found = if board.is_occupied(square.0, square.1) {
            "a piece"
        } else {
            "empty"
        };
        let mut frame = Frame::new(board, format!("look at {square:?}: {found}"));
        (frame.square, frame.is_look) = (Some(square), board == self.given);
        if !frame.is_look {
            frame.caption += ", on a board of its own";
        } else if self.asked.is_some() && !self.marked.contains(&square) {
            frame.caption += &format!(", off the {}", self.line.name());
        }
        Some(frame)
    }

    fn finish(self: Box<Self>, trace: &mut Trace) {
        if self.looks > 0 {
            trace.summary += &format!("; {}", counted(self.looks, "look"));
        }
        trace.line = self.marked;
    }
}
