//! Exercise 9: the boards that `search` showed to `on_solution`.

use oracle::Piece;
use protocol::Value;
use queens::Board;
use term::text::counted;

use super::told::{Told, first_difference, read};
use crate::finding::words::a_line;
use crate::message::{Marks, Message, Picture};

/// The start, the pieces whose rule `is_safe` is, and the solution that gets `Break`.
pub(super) struct Search(pub(super) (Board, String, Option<usize>));

/// The boards that were shown, and whether `Break` was returned.
type Answer = (Vec<Board>, bool);

impl Told for Search {
    fn given(&self) -> Vec<Picture> {
        let (start, pieces, _) = &self.0;
        vec![Picture::board(
            start,
            Marks::default(),
            format!("`start`, with the rule for {pieces}"),
        )]
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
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
                    "search showed on_solution {}, but should show {}",
                    counted(shown.len(), "board"),
                    right.len()
                );
                return on(Message::new(fact).help("which step towards this board is never tried, or what ends the search before it?"), missing, "it never showed this one");
            }
            let mut message = if did_break {
                Message::new("search returned Break, although on_solution never answered Break")
                    .help("where does that Break come from?")
            } else {
                Message::new("on_solution answered Break, but search returned Continue")
                    .help("how does that answer get back through each call?")
            };
            message.pictures = self.given();
            return Some(message);
        };
        if should_break && index == right.len() {
            let fact = format!(
                "on_solution answered Break to solution {index}, but search called it again"
            );
            let help = "what does your code do with the answer of on_solution, and with that of each recursive call?";
            return on(
                Message::new(fact).help(help),
                board,
                "it went on to show this",
            );
        }
        let (fact, help) = self.fault_of(board, &shown[..index], &right, should_break);
        on(
            Message::new(format!("search showed on_solution {fact}")).help(help),
            board,
            "it showed this",
        )
    }

    fn answer(&self, answer: &Value) -> Option<String> {
        let (shown, did_break): Answer = read(answer)?;
        let flow = if did_break { "Break" } else { "Continue" };
        Some(format!(
            "{flow}, after showing {}",
            counted(shown.len(), "board")
        ))
    }
}

impl Search {
    /// Why `board` should not have been shown after those `before` it.
    fn fault_of(
        &self,
        board: &Board,
        before: &[Board],
        right: &[Board],
        is_cut_short: bool,
    ) -> (String, &'static str) {
        let (start, pieces, _) = &self.0;
        let rows: Vec<usize> = board.pieces().map(|(row, _)| row).collect();
        let piece = [Piece::Rook, Piece::Queen]
            .into_iter()
            .find(|piece| pieces.starts_with(piece.name()));
        if let Some(lost) = start
            .pieces()
            .find(|&given| board.pieces().all(|kept| kept != given))
        {
            (
                format!("a board without {lost:?}, which is a piece of `start`"),
                "which board does your search begin with, and what does it do at a row that has a piece?",
            )
        } else if let Some(two) = rows.windows(2).find(|two| two[0] == two[1]) {
            (
                format!("a board with two pieces in row {}", two[0]),
                "is that row filled already, by `start` or by an earlier try, when your code places there?",
            )
        } else if let Some(row) = (0..board.size()).find(|row| !rows.contains(row)) {
            (
                format!("a board on which row {row} is empty"),
                "when does your code decide that the board is full?",
            )
        } else if let Some((line, [a, b])) = piece.and_then(|piece| piece.attack(board)) {
            (
                format!("a board on which {a:?} and {b:?} share {}", a_line(line)),
                "what did is_safe get for the second of them, and what did your code do with its answer?",
            )
        } else if before.contains(board) {
            (
                "the same board twice".to_string(),
                "by which two paths does your search get to it?",
            )
        } else if right.contains(board) || is_cut_short {
            (
                "another board than the one that comes next".to_string(),
                "are the rows filled from the top, and is every column tried, from the left?",
            )
        } else {
            (
                "a board that is_safe does not allow".to_string(),
                "is is_safe asked about each new piece, and is it the only rule?",
            )
        }
    }
}
