//! Exercise 9: one search for all four solvers.
//!
//! Exercises 5 to 8 differ in only two things: which squares are safe, and what
//! happens at a full board. Here both come in as parameters, which you call like
//! any other function.
//!
//! Lesson: `cargo xtask lesson 9`    Grade it: `cargo xtask check 9`

use std::ops::ControlFlow;

use queens::Board;

/// Finds the ways to give each empty row of `start` one piece, on a safe square.
///
/// ```text
///    start     its one solution, when the rule is the queens'
///   . . . .    . . Q .
///   Q . . .    Q . . .
///   . . . .    . . . Q
///   . . . .    . Q . .
/// ```
///
/// - Fill the rows from the top, and try the columns from the left.
/// - `is_safe(&board, row, column)` says whether that square is safe from the
///   other pieces. It is the only rule. Ask before or after you place the piece.
/// - Call `on_solution(&board)` once for each full board, as you find it. If it
///   answers `ControlFlow::Break(())`, stop at once and return that.
/// - If it never does, return `ControlFlow::Continue(())`.
/// - Stopping must save time, so do not look for all the boards first. There
///   may be millions.
///
/// `start` goes from 0×0 to 8×8. Its pieces stay where they are: no two share a
/// row, and all are safe. If it has no empty row, it is the one solution.
pub fn search(
    start: &Board,
    is_safe: &dyn Fn(&Board, usize, usize) -> bool,
    on_solution: &mut dyn FnMut(&Board) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let _ = (is_safe, on_solution); // Remove this line once you use them.
    todo!("fill the empty rows of {start:?}")
}
