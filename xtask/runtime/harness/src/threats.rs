//! The threat functions of exercises 1 to 4, known to be right.
//!
//! An exercise may call those of the exercises before it, so a bug in your
//! exercise 1 cannot fail your exercise 7.

use std::panic::Location;
use std::process;
use std::sync::OnceLock;

use oracle::{Line, Square};
use protocol::{Action, Reply};
use queens::Board;

use crate::{observer, outbox};

/// Are there two or more pieces in this row?
#[track_caller]
pub fn has_row_threat(board: &Board, row: usize) -> bool {
    through("has_row_threat", Line::Row, board, (row, 0))
}

/// Does any row hold two or more pieces?
#[track_caller]
pub fn has_any_row_threat(board: &Board) -> bool {
    anywhere("has_any_row_threat", Line::Row, board)
}

/// Are there two or more pieces in this column?
#[track_caller]
pub fn has_column_threat(board: &Board, column: usize) -> bool {
    through("has_column_threat", Line::Column, board, (0, column))
}

/// Does any column hold two or more pieces?
#[track_caller]
pub fn has_any_column_threat(board: &Board) -> bool {
    anywhere("has_any_column_threat", Line::Column, board)
}

/// Are there two or more pieces on the whole `\` line through this square?
#[track_caller]
pub fn has_diagonal_threat(board: &Board, row: usize, column: usize) -> bool {
    through("has_diagonal_threat", Line::Diagonal, board, (row, column))
}

/// Does any `\` line hold two or more pieces?
#[track_caller]
pub fn has_any_diagonal_threat(board: &Board) -> bool {
    anywhere("has_any_diagonal_threat", Line::Diagonal, board)
}

/// Are there two or more pieces on the whole `/` line through this square?
#[track_caller]
pub fn has_antidiagonal_threat(board: &Board, row: usize, column: usize) -> bool {
    let name = "has_antidiagonal_threat";
    through(name, Line::Antidiagonal, board, (row, column))
}

/// Does any `/` line hold two or more pieces?
#[track_caller]
pub fn has_any_antidiagonal_threat(board: &Board) -> bool {
    anywhere("has_any_antidiagonal_threat", Line::Antidiagonal, board)
}

static FORBIDDEN: OnceLock<Vec<String>> = OnceLock::new();

pub(crate) fn forbid(names: &[String]) {
    FORBIDDEN.get_or_init(|| names.to_vec());
}

#[track_caller]
fn through(name: &str, line: Line, board: &Board, square: Square) -> bool {
    refuse_if_forbidden(name);
    if square.0.max(square.1) >= board.size() {
        // Panics with the usual message, at the student's line.
        board.is_occupied(square.0, square.1);
    }
    observer::record_action(
        Action::Threat(line, Some(square)),
        board,
        Location::caller(),
    );
    line.has_threat_through(board, square)
}

#[track_caller]
fn anywhere(name: &str, line: Line, board: &Board) -> bool {
    refuse_if_forbidden(name);
    observer::record_action(Action::Threat(line, None), board, Location::caller());
    line.has_threat(board)
}

/// Exits rather than panics, since a panic can be caught.
pub(crate) fn refuse_if_forbidden(name: &str) {
    let forbidden = FORBIDDEN.get().map_or(&[][..], Vec::as_slice);
    if forbidden.iter().any(|other| other == name) {
        outbox::send(Reply::Forbidden(name.to_string()));
        process::exit(0);
    }
}
