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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

/// A variable's name, and its value as `{:?}` writes it.
pub type Variable = (String, String);

/// One step of a recording. Only an instrumented program has others than `Board`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// It used a board.
    Board(BoardStep),
    /// The function of this name began, with these parameters.
    Enter(String, Site, Vec<Variable>),
    /// It is about to run a statement, with these variables.
    Statement(Site, Vec<Variable>),
    /// The innermost function returned, with this value if that is known.
    Leave(Option<String>),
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
            Step::Enter(name, site, variables) => {
                out.push(1);
                put_bytes(out, name.as_bytes());
                put_site(out, site);
                put_variables(out, variables);
            }
            Step::Statement(site, variables) => {
                out.push(2);
                put_site(out, site);
                put_variables(out, variables);
            }
            Step::Leave(Some(value)) => {
                out.push(3);
                put_bytes(out, value.as_bytes());
            }
            Step::Leave(None) => out.push(4),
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
            1 => Step::Enter(reader.text()?, take_site(reader)?, take_variables(reader)?),
            2 => Step::Statement(take_site(reader)?, take_variables(reader)?),
            3 => Step::Leave(Some(reader.text()?)),
            4 => Step::Leave(None),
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

fn put_variables(out: &mut Vec<u8>, variables: &[Variable]) {
    put_size(out, variables.len());
    for (name, value) in variables {
        put_bytes(out, name.as_bytes());
        put_bytes(out, value.as_bytes());
    }
}

fn take_variables(reader: &mut Reader) -> Option<Vec<Variable>> {
    (0..reader.size()?)
        .map(|_| Some((reader.text()?, reader.text()?)))
        .collect()
}
