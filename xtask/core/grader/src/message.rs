//! An explanation as data. It becomes text only when a [view](crate::view) draws it.

use oracle::{Line, Square};
use queens::Board;
use serde::{Deserialize, Serialize};

/// The largest board that fits the width of a message.
pub const LARGEST_DRAWN: usize = 22;

/// An explanation. Its parts are drawn in this order.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Message {
    /// What happened, in one sentence.
    pub fact: String,
    /// Boards, tables and code.
    pub pictures: Vec<Picture>,
    /// Another program's output, such as a compiler's error, which is laid out already.
    pub quotes: Vec<String>,
    /// The call and its answers.
    pub details: Vec<Detail>,
    /// What the student's code did, or holds, that bears on it.
    pub evidence: Vec<Evidence>,
    /// What else is true.
    pub notes: Vec<String>,
    /// What to ask or do next.
    pub helps: Vec<String>,
}

impl Message {
    /// The most telling of the lines that it quotes.
    pub fn first_excerpt(&self) -> Option<&Excerpt> {
        self.evidence
            .iter()
            .find_map(|evidence| evidence.excerpt.as_ref())
    }

    /// A message that so far only states `fact`.
    pub fn new(fact: impl Into<String>) -> Message {
        Message {
            fact: fact.into(),
            ..Message::default()
        }
    }

    /// Adds a picture.
    pub fn picture(mut self, picture: Picture) -> Message {
        self.pictures.push(picture);
        self
    }

    /// Adds a note.
    pub fn note(mut self, note: impl Into<String>) -> Message {
        self.notes.push(note.into());
        self
    }

    /// Adds help.
    pub fn help(mut self, help: impl Into<String>) -> Message {
        self.helps.push(help.into());
        self
    }
}

/// A sentence about the first wrong step, or a line that led to it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Evidence {
    /// The sentence, or what the line did. A line may have nothing to say.
    pub says: String,
    /// The line.
    pub excerpt: Option<Excerpt>,
}

/// A line of one of the student's files.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Excerpt {
    /// The file, as messages show it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// Its code, without the indentation.
    pub code: String,
}

/// A labelled line of a message.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Detail {
    /// The call, as Rust.
    Call(String),
    /// The right answer.
    Expected(String),
    /// The student's answer.
    Actual(String),
    /// What a panic said.
    Panic(String),
}

/// Something that is shown rather than said.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Picture {
    /// A board.
    Board {
        /// One string of `Q` and `.` for each row.
        rows: Vec<String>,
        /// What to point out.
        marks: Marks,
        /// What the board shows.
        caption: String,
    },
    /// A board that is too large to draw.
    LargeBoard {
        /// Its number of rows.
        size: usize,
        /// Its number of pieces.
        pieces: usize,
    },
    /// A solver's counts as n grows.
    Counts(Vec<Count>),
    /// Rows of cells.
    Table(Vec<Vec<String>>),
    /// Lines of code.
    Code(String),
}

impl Picture {
    /// A picture of a board of any size.
    pub fn board(board: &Board, marks: Marks, caption: impl Into<String>) -> Picture {
        if board.size() > LARGEST_DRAWN {
            return Picture::LargeBoard {
                size: board.size(),
                pieces: board.pieces().count(),
            };
        }
        Picture::Board {
            rows: rows(board),
            marks,
            caption: caption.into(),
        }
    }
}

/// One string of `Q` and `.` for each row of a board.
pub fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}

/// What to point out on a board.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Marks {
    /// The line that decides the answer.
    pub line: Option<MarkedLine>,
    /// The square that was asked about.
    pub asked: Option<Square>,
    /// The squares that the finding is about.
    pub pointed_at: Vec<Square>,
}

/// One line of a board.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct MarkedLine {
    /// Its direction.
    #[serde(with = "SerdeLine")]
    pub direction: Line,
    /// Any of its squares.
    pub through: Square,
}

/// `oracle` is compiled without serde.
#[derive(Deserialize, Serialize)]
#[serde(remote = "Line")]
enum SerdeLine {
    Row,
    Column,
    Diagonal,
    Antidiagonal,
}

/// A solver's count for one size.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Count {
    /// The size.
    pub n: usize,
    /// The student's count, if the call returned.
    pub actual: Option<u64>,
    /// The right count.
    pub expected: u64,
    /// Whether the test of this size failed.
    pub has_failed: bool,
}
