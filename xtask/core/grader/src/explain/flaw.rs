//! Why a board is no solution.

use oracle::{AnyPlacement, Flaw};
use queens::Board;
use term::text::counted;

use crate::finding::words::a_line;
use crate::message::{MarkedLine, Marks};

/// What is wrong with a board, how to mark it, and a caption.
pub(super) fn first_flaw(wanted: AnyPlacement, board: &Board) -> Option<(String, Marks, String)> {
    let (size, piece) = (wanted.size, wanted.piece.name());
    Some(match *wanted.flaws(board).first()? {
        Flaw::Size(other) => (
            format!("a {other}×{other} board, not a {size}×{size} one"),
            Marks::default(),
            format!("its size should be {size}"),
        ),
        Flaw::Pieces(count) => (
            format!("a board with {}, not {size}", counted(count, piece)),
            Marks::default(),
            format!("it should hold {}", counted(size, piece)),
        ),
        Flaw::Attack(line, [a, b]) => (
            format!("a board on which two {piece}s attack each other"),
            Marks {
                line: Some(MarkedLine {
                    direction: line,
                    through: a,
                }),
                ..Marks::default()
            },
            format!("{a:?} and {b:?} share {}", a_line(line)),
        ),
    })
}
