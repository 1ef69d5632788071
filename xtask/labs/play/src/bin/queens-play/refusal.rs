//! Why a move is not made, and how the player is told.

use std::fmt;

use queens_play::Square;

/// Why an action changed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Occupied(Square),
    Attacked { square: Square, by: Square },
    DeadEnd(Square),
    Forced(Square),
    NoQueen(Square),
    NothingToUndo,
    NothingToRedo,
    NoSolution,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::Occupied(square) => write!(out, "{square} already has a queen."),
            Refusal::Attacked { square, by } => {
                let line = match (square.row == by.row, square.column == by.column) {
                    (true, _) => "its row",
                    (_, true) => "its column",
                    _ => "a diagonal",
                };
                write!(out, "The queen on {by} attacks {square} along {line}.")
            }
            Refusal::DeadEnd(square) => {
                write!(
                    out,
                    "Nothing attacks {square}, but no solution passes through it."
                )
            }
            Refusal::Forced(square) => {
                write!(
                    out,
                    "The queen on {square} is forced: the only solution left needs her."
                )
            }
            Refusal::NoQueen(square) => write!(out, "{square} has no queen to take back."),
            Refusal::NothingToUndo => write!(out, "There is nothing to undo."),
            Refusal::NothingToRedo => write!(out, "There is nothing to redo."),
            Refusal::NoSolution => write!(out, "This board has no solution to finish."),
        }
    }
}
