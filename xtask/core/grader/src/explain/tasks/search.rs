//! Exercise 9: the boards that `search` showed to `on_solution`.

use oracle::Piece;
use protocol::Value;
use queens::Board;
use term::text::counted;

use super::call::{TaskCall, first_difference, read};
use crate::finding::words::a_line;
use crate::message::{Marks, Message, Picture};

pub(super) struct SearchCall {
    pub(super) start: Board,
    /// The pieces whose rule `is_safe` is, such as "queens".
    pub(super) pieces: String,
}

/// The boards that were shown, and whether `Break` was returned.
type Answer = (Vec<Board>, bool);

impl TaskCall for SearchCall {
    fn given(&self) -> Vec<Picture> {
        let SearchCall { start, pieces } = self;
        vec![Picture::board(
            start,
            Marks::default(),
            format!("`start`, with the rule for {pieces}"),
        )]
    }

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let ((right, should_break), (shown, did_break)): (Answer, Answer) =
            (read(right)?, read(actual)?);
        let index = first_difference(&right, &shown);
        let on = |message: Message, board, caption| {
            let mut message = message.picture(Picture::board(board, Marks::default(), caption));
            message.pictures.splice(..0, self.given());
            Some(message)
        };
        let Some(board) = shown.get(index) else {
            if let Some(missing) = right.get(index) {
                let fact = format!(
                    "search called on_solution {}. The right number of calls is {}.",
                    counted(shown.len(), "time"),
                    right.len()
                );
                let help = "Where does your search stop, on its way to this board?";
                return on(
                    Message::new(fact).help(help),
                    missing,
                    "this one is missing",
                );
            }
            let mut message = if did_break {
                Message::new("search returned Break, but on_solution never returned Break.")
                    .help("Where does that Break come from?")
            } else {
                Message::new("on_solution returned Break, but search returned Continue.")
                    .help("How does that Break get back to the first call?")
            };
            message.pictures = self.given();
            return Some(message);
        };
        if should_break && index == right.len() {
            let fact = format!(
                "on_solution returned Break for solution {index}, but search did not stop."
            );
            let help = "What does your code do with the result of on_solution, and of each \
                 recursive call?";
            return on(
                Message::new(fact).help(help),
                board,
                "search passed this one next",
            );
        }
        let (fact, help) = self.fault_of(board, &shown[..index], &right, should_break);
        on(
            Message::new(format!("search passed {fact} to on_solution.")).help(help),
            board,
            "search passed this one",
        )
    }

    fn describe(&self, answer: &Value) -> Option<String> {
        let (shown, did_break): Answer = read(answer)?;
        let flow = if did_break { "Break" } else { "Continue" };
        Some(format!(
            "{flow}, after passing {} to on_solution",
            counted(shown.len(), "board")
        ))
    }
}

impl SearchCall {
    /// Why `board` should not have been shown after those `before` it.
    fn fault_of(
        &self,
        board: &Board,
        before: &[Board],
        right: &[Board],
        is_cut_short: bool,
    ) -> (String, &'static str) {
        let SearchCall { start, pieces } = self;
        let rows: Vec<usize> = board.pieces().map(|(row, _)| row).collect();
        let piece = [Piece::Rook, Piece::Queen]
            .into_iter()
            .find(|piece| pieces.starts_with(piece.name()));
        if let Some(lost) = start
            .pieces()
            .find(|&given| board.pieces().all(|kept| kept != given))
        {
            (
                format!("a board without the piece on {lost:?} of `start`"),
                "What does your search do with a row that already has a piece in `start`?",
            )
        } else if let Some(two) = rows.windows(2).find(|two| two[0] == two[1]) {
            (
                format!("a board with two pieces in row {}", two[0]),
                "Does that row already have a piece when your code places one there?",
            )
        } else if let Some(row) = (0..board.size()).find(|row| !rows.contains(row)) {
            (
                format!("a board on which row {row} is empty"),
                "When does your code decide that the board is full?",
            )
        } else if let Some((line, [a, b])) = piece.and_then(|piece| piece.attack(board)) {
            (
                format!("a board on which {a:?} and {b:?} share {}", a_line(line)),
                "Did your code call is_safe for the second piece, and use the result?",
            )
        } else if before.contains(board) {
            (
                "the same board twice".to_string(),
                "In which two ways does your search reach this board?",
            )
        } else if right.contains(board) || is_cut_short {
            (
                "a board in the wrong order".to_string(),
                "Does your search fill the rows from the top, and try every column from the left?",
            )
        } else {
            (
                "a board that is_safe does not allow".to_string(),
                "Does your code call is_safe for each new piece?",
            )
        }
    }
}
