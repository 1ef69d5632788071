//! What a recorded call did, step by step.

use oracle::{Line, Square};
use queens::Board;

use crate::bytes::{Reader, put_bytes, put_size};
use crate::value::{put_board, take_board};

/// The folder that holds the student's files, beside the generated `main.rs`.
pub const WORK_DIR: &str = "__work";

/// The name of the student's file at `path`, as the compiler writes it on any system.
pub fn work_file(path: &str) -> Option<&str> {
    path.strip_prefix(WORK_DIR)?.strip_prefix(['/', '\\'])
}

/// A line in one of the student's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    /// The file's name, with no folder.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}

/// A use of `Board` or of `crate::threats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// `Board::new`.
    New,
    /// `clone`.
    Clone,
    /// `pieces`.
    Pieces,
    /// `is_occupied`.
    Look(Square),
    /// `place`.
    Place(Square),
    /// `remove`.
    Remove(Square),
    /// A stand-in, asked about the line through a square or about every line.
    Threat(Line, Option<Square>),
}

/// An [`Action`] of the student's code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardStep {
    /// What it did.
    pub action: Action,
    /// The board just before.
    pub board: Board,
    /// Where.
    pub site: Site,
}

/// One step of a recording. Texts are numbered from 0 in the order in which they are sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// It used a board.
    Board(BoardStep),
    /// A name, or a value as `{:?}` writes it, that later steps refer to.
    Text(String),
    /// It passed a probe of the instrumented copy.
    Probe {
        /// The probe's number.
        probe: usize,
        /// The text of what a condition gave or a function returned.
        outcome: Option<usize>,
        /// The texts of each variable's name and value.
        variables: Vec<(usize, usize)>,
    },
    /// Some of its code ran in another thread, which is not recorded.
    OtherThread,
}

impl Step {
    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        match self {
            Step::Board(step) => {
                out.push(0);
                put_action(out, step.action);
                put_board(out, &step.board);
                put_site(out, &step.site);
            }
            Step::Text(text) => {
                out.push(1);
                put_bytes(out, text.as_bytes());
            }
            Step::Probe {
                probe,
                outcome,
                variables,
            } => {
                out.push(2);
                put_size(out, *probe);
                put_size(out, outcome.map_or(0, |text| text + 1));
                put_size(out, variables.len());
                for &(name, value) in variables {
                    put_size(out, name);
                    put_size(out, value);
                }
            }
            Step::OtherThread => out.push(3),
        }
    }

    pub(crate) fn take(reader: &mut Reader) -> Option<Step> {
        Some(match reader.byte()? {
            0 => {
                let (action, board) = (take_action(reader)?, take_board(reader)?);
                if let Some((row, column)) = action.square()
                    && row.max(column) >= board.size()
                {
                    return None;
                }
                let site = take_site(reader)?;
                Step::Board(BoardStep {
                    action,
                    board,
                    site,
                })
            }
            1 => Step::Text(reader.text()?),
            2 => Step::Probe {
                probe: reader.size()?,
                outcome: reader.size()?.checked_sub(1),
                variables: (0..reader.size()?)
                    .map(|_| Some((reader.size()?, reader.size()?)))
                    .collect::<Option<_>>()?,
            },
            3 => Step::OtherThread,
            _ => return None,
        })
    }
}

impl Action {
    /// The square that it names, which is on the board.
    pub fn square(self) -> Option<Square> {
        match self {
            Action::Look(square) | Action::Place(square) | Action::Remove(square) => Some(square),
            Action::Threat(_, through) => through,
            Action::New | Action::Clone | Action::Pieces => None,
        }
    }
}

impl BoardStep {
    /// The board as this step leaves it.
    pub fn after(&self) -> Board {
        let mut board = self.board.clone();
        match self.action {
            Action::Place((row, column)) => board.place(row, column),
            Action::Remove((row, column)) => board.remove(row, column),
            _ => {}
        }
        board
    }
}

fn put_action(out: &mut Vec<u8>, action: Action) {
    let (tag, line) = match action {
        Action::New => (0, 0),
        Action::Clone => (1, 0),
        Action::Pieces => (2, 0),
        Action::Look(_) => (3, 0),
        Action::Place(_) => (4, 0),
        Action::Remove(_) => (5, 0),
        Action::Threat(line, Some(_)) => (6, line as usize),
        Action::Threat(line, None) => (7, line as usize),
    };
    let (row, column) = action.square().unwrap_or_default();
    for field in [tag, line, row, column] {
        put_size(out, field);
    }
}

fn take_action(reader: &mut Reader) -> Option<Action> {
    let (tag, line) = (reader.size()?, *Line::ALL.get(reader.size()?)?);
    let square = (reader.size()?, reader.size()?);
    Some(match tag {
        0 => Action::New,
        1 => Action::Clone,
        2 => Action::Pieces,
        3 => Action::Look(square),
        4 => Action::Place(square),
        5 => Action::Remove(square),
        6 => Action::Threat(line, Some(square)),
        7 => Action::Threat(line, None),
        _ => return None,
    })
}

fn put_site(out: &mut Vec<u8>, site: &Site) {
    put_bytes(out, site.file.as_bytes());
    put_size(out, site.line);
}

fn take_site(reader: &mut Reader) -> Option<Site> {
    Some(Site {
        file: reader.text()?,
        line: reader.size()?,
    })
}
