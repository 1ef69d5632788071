//! Exercises 15 and 16: formulas, shown by the boards for which they are true.

use oracle::{AnyPlacement, Square};
use protocol::Value;
use queens::Board;
use term::text::counted;

use super::told::{Told, read};
use crate::explain::flaw::first_flaw;
use crate::message::{Marks, Message, Picture};

/// The squares of the line, and a row of `Q` and `.`.
pub(super) struct AtMostOne(pub(super) (Vec<usize>, String));

impl Told for AtMostOne {
    fn given(&self) -> Vec<Picture> {
        let (line, row) = &self.0;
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

    fn wrong(&self, _: &Value, actual: &Value) -> Option<Message> {
        let (line, row) = &self.0;
        let queens = line
            .iter()
            .filter(|&&variable| row.as_bytes().get(variable) == Some(&b'Q'))
            .count();
        let (said, queens): (bool, _) = (read(actual)?, counted(queens, "queen"));
        let help = if said {
            "which part of your formula speaks of this pair? Does that part end up in what you return?"
        } else {
            "which part of your formula is false here? What does the formula start as?"
        };
        let mut message = Message::new(format!(
            "the formula of at_most_one is {said} with {queens} on the line"
        ))
        .help(help);
        message.pictures = self.given();
        Some(message)
    }

    fn answer(&self, answer: &Value) -> Option<String> {
        Some(format!(
            "a formula that is {} for this row",
            read::<bool>(answer)?
        ))
    }
}

/// The size, and how far the variables are from reading order.
pub(super) struct QueensRules(pub(super) (usize, usize));

impl Told for QueensRules {
    fn given(&self) -> Vec<Picture> {
        vec![Picture::Code(format!("n = {}", self.0.0))]
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (size, shift) = self.0;
        let (right, allowed): (Vec<Board>, Vec<Board>) = (read(right)?, read(actual)?);
        let subject = format!("for n = {size}, the formula of queens_rules is");
        let message = match allowed.iter().find(|board| !right.contains(board)) {
            Some(board) => {
                let (flaw, marks, caption) = first_flaw(AnyPlacement::of_queens(size), board)?;
                Message::new(format!("{subject} true for {flaw}"))
                    .picture(Picture::board(board, marks, caption))
                    .help("which of your rules should forbid this board? Does it cover these squares, and end up in what you return?")
            }
            None => Message::new(format!("{subject} false for a solution"))
                .picture(Picture::board(right.iter().find(|board| !allowed.contains(board))?, Marks::default(), "no two of these attack each other"))
                .help("which of your rules does this board break? Does one ask for a queen on a line that may be empty?"),
        };
        Some(if shift == 0 {
            message
        } else {
            message.note("in this call the variables of `set` are not in reading order")
        })
    }

    fn answer(&self, answer: &Value) -> Option<String> {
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

pub(super) struct ViableSquares(pub(super) Position);

impl Told for ViableSquares {
    fn given(&self) -> Vec<Picture> {
        vec![self.0.picture(None)]
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (right, listed): (Vec<Square>, Vec<Square>) = (read(right)?, read(actual)?);
        let extra = listed.iter().find(|square| !right.contains(square));
        let (square, fact, help) = match (
            extra,
            right.iter().find(|square| !listed.contains(square)),
        ) {
            (Some(&square), _) if holds(&self.0.board, square) => (
                square,
                "which holds a queen already",
                "which squares does the stub ask for?",
            ),
            (Some(&square), _) => (
                square,
                "where no remaining solution has a queen",
                "does the diagram that you ask hold every queen of `board`? Which variable is this square's?",
            ),
            (None, Some(&square)) => (
                square,
                "where a remaining solution has a queen",
                "does your loop reach this square? Which queens has the diagram been given by then?",
            ),
            (None, None) => {
                let fact =
                    "viable_squares lists the right squares, but not once each in reading order";
                return Some(
                    Message::new(fact)
                        .picture(self.0.picture(None))
                        .note(format!("it returned {listed:?}"))
                        .help("in which order do your loops reach the squares?"),
                );
            }
        };
        let verb = if extra.is_some() {
            "lists"
        } else {
            "leaves out"
        };
        Some(
            Message::new(format!("viable_squares {verb} {square:?}, {fact}"))
                .picture(self.0.picture(Some(square)))
                .help(help),
        )
    }
}

pub(super) struct ForcedCompletion(pub(super) Position);

impl Told for ForcedCompletion {
    fn given(&self) -> Vec<Picture> {
        vec![self.0.picture(None)]
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
        let remaining = counted(self.0.remaining.len(), "solution");
        let (fact, help) = match (right.board(), actual.board()) {
            (None, _) => (
                format!("returned a board, with {remaining} remaining"),
                "how does your code tell exactly one from none, and from several?",
            ),
            (Some(_), None) => (
                "returned None, but exactly one solution remains".to_string(),
                "which diagram does your code count in? Does it hold every queen of `board`?",
            ),
            (Some(_), Some(_)) => (
                "returned another board than the one solution that remains".to_string(),
                "which squares get a queen in your answer, and which variable do you read for each?",
            ),
        };
        let mut message = Message::new(format!("forced_completion {fact}"))
            .picture(self.0.picture(None))
            .help(help);
        message.pictures.extend(
            actual
                .board()
                .map(|board| Picture::board(board, Marks::default(), "it returned this")),
        );
        Some(message)
    }
}
