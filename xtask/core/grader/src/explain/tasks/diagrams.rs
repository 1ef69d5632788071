//! Exercises 15 and 16: formulas, shown by the boards for which they are true.

use oracle::{AnyPlacement, Square};
use protocol::Value;
use queens::Board;
use term::text::counted;

use super::call::{TaskCall, read};
use crate::explain::flaw::first_flaw;
use crate::message::{Marks, Message, Picture};

pub(super) struct AtMostOne {
    /// The variables of the line.
    pub(super) line: Vec<usize>,
    /// A `Q` or a `.` for each variable.
    pub(super) row: String,
}

impl TaskCall for AtMostOne {
    fn given(&self) -> Vec<Picture> {
        let AtMostOne { line, row } = self;
        let labelled = |label: &str, cells: Vec<String>| [vec![label.to_string()], cells].concat();
        let place = |variable| {
            line.iter()
                .position(|&other| other == variable)
                .map_or("-".to_string(), |place| place.to_string())
        };
        vec![Picture::Table(vec![
            labelled(
                "variables of `set`",
                row.chars().map(String::from).collect(),
            ),
            labelled("index in `line`", (0..row.len()).map(place).collect()),
        ])]
    }

    fn explain(&self, _: &Value, actual: &Value) -> Option<Message> {
        let AtMostOne { line, row } = self;
        let queens = line
            .iter()
            .filter(|&&variable| row.as_bytes().get(variable) == Some(&b'Q'))
            .count();
        let (said, queens): (bool, _) = (read(actual)?, counted(queens, "queen"));
        let help = if said {
            "Which part of the formula that you return should forbid these queens?"
        } else {
            "Which part of your formula is false here?"
        };
        let mut message = Message::new(format!(
            "The formula of at_most_one is {said} with {queens} on the line."
        ))
        .help(help);
        message.pictures = self.given();
        Some(message)
    }

    fn describe(&self, answer: &Value) -> Option<String> {
        Some(format!(
            "a formula that is {} for this row",
            read::<bool>(answer)?
        ))
    }
}

pub(super) struct QueensRules {
    pub(super) size: usize,
    /// How far the variables are from reading order.
    pub(super) shift: usize,
}

impl TaskCall for QueensRules {
    fn given(&self) -> Vec<Picture> {
        vec![Picture::Code(format!("n = {}", self.size))]
    }

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let QueensRules { size, shift } = *self;
        let (right, allowed): (Vec<Board>, Vec<Board>) = (read(right)?, read(actual)?);
        let subject = format!("For n = {size}, the formula of queens_rules is");
        let message = match allowed.iter().find(|board| !right.contains(board)) {
            Some(board) => {
                let (flaw, marks, caption) = first_flaw(AnyPlacement::of_queens(size), board)?;
                Message::new(format!("{subject} true for {flaw}."))
                    .picture(Picture::board(board, marks, caption))
                    .help("Which part of the formula that you return should forbid this board?")
            }
            None => {
                let missed = right.iter().find(|board| !allowed.contains(board))?;
                let caption = "no two of these attack each other";
                Message::new(format!("{subject} false for a solution."))
                    .picture(Picture::board(missed, Marks::default(), caption))
                    .help("Which part of your formula is false for this board?")
            }
        };
        Some(if shift == 0 {
            message
        } else {
            message.note("In this call, the variables of `set` are not in reading order.")
        })
    }

    fn describe(&self, answer: &Value) -> Option<String> {
        Some(format!(
            "a formula that is true for {}",
            counted(read::<Vec<Board>>(answer)?.len(), "board")
        ))
    }
}

/// A board, and those of the diagram's solutions that have all its queens.
pub(super) struct Position {
    board: Board,
    remaining: Vec<Board>,
}

impl Position {
    pub(super) fn new((board, mut solutions): (Board, Vec<Board>)) -> Position {
        solutions.retain(|solution| board.pieces().all(|queen| holds(solution, queen)));
        Position {
            board,
            remaining: solutions,
        }
    }

    fn picture(&self, pointed_at: Option<Square>) -> Picture {
        let caption = format!(
            "`board`, with {} remaining",
            counted(self.remaining.len(), "solution")
        );
        Picture::board(
            &self.board,
            Marks {
                pointed_at: pointed_at.into_iter().collect(),
                ..Marks::default()
            },
            caption,
        )
    }
}

fn holds(board: &Board, square: Square) -> bool {
    board.pieces().any(|queen| queen == square)
}

pub(super) struct ViableSquares {
    pub(super) position: Position,
}

impl TaskCall for ViableSquares {
    fn given(&self) -> Vec<Picture> {
        vec![self.position.picture(None)]
    }

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (right, listed): (Vec<Square>, Vec<Square>) = (read(right)?, read(actual)?);
        let extra = listed.iter().find(|square| !right.contains(square));
        let (square, fact, help) = match (
            extra,
            right.iter().find(|square| !listed.contains(square)),
        ) {
            (Some(&square), _) if holds(&self.position.board, square) => (
                square,
                "which holds a queen already",
                "Should a square that has a queen be in the list?",
            ),
            (Some(&square), _) => (
                square,
                "where no remaining solution has a queen",
                "Does your diagram include every queen of `board`? Which variable \
                 stands for this square?",
            ),
            (None, Some(&square)) => (
                square,
                "where a remaining solution has a queen",
                "Does your loop reach this square? Which queens are in your diagram \
                 at that moment?",
            ),
            (None, None) => {
                let fact = "viable_squares lists the right squares, but repeats one or has them \
                     in the wrong order.";
                return Some(
                    Message::new(fact)
                        .picture(self.position.picture(None))
                        .note(format!("Your function returned {listed:?}."))
                        .help("In which order do your loops reach the squares?"),
                );
            }
        };
        let verb = if extra.is_some() {
            "lists"
        } else {
            "leaves out"
        };
        Some(
            Message::new(format!("viable_squares {verb} {square:?}, {fact}."))
                .picture(self.position.picture(Some(square)))
                .help(help),
        )
    }
}

pub(super) struct ForcedCompletion {
    pub(super) position: Position,
}

impl TaskCall for ForcedCompletion {
    fn given(&self) -> Vec<Picture> {
        vec![self.position.picture(None)]
    }

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let remaining = counted(self.position.remaining.len(), "solution");
        let (fact, help) = match (right.board(), actual.board()) {
            (None, _) => (
                format!("returned a board, with {remaining} remaining"),
                "How does your code check that exactly one solution remains?",
            ),
            (Some(_), None) => (
                "returned None, but exactly one solution remains".to_string(),
                "Does the diagram that you count include every queen of `board`?",
            ),
            (Some(_), Some(_)) => (
                "returned a board that is not the remaining solution".to_string(),
                "Which variable does your code read for each square?",
            ),
        };
        let mut message = Message::new(format!("forced_completion {fact}."))
            .picture(self.position.picture(None))
            .help(help);
        message.pictures.extend(
            actual.board().map(|board| {
                Picture::board(board, Marks::default(), "your function returned this")
            }),
        );
        Some(message)
    }
}
