//! Exercise 16: ask the diagram.
//!
//! `rules` is a finished diagram, so your exercise 15 does not have to work. Its
//! *solutions* are the boards for which it is true. Use no other rule: it may allow only
//! some of the placements. `squares[row][column]` is a square's variable, and there are
//! no others. A solution *remains* if it has a queen wherever `board` has one.
//!
//! - `rules.var_select(v, true)` is a new diagram: the solutions in which `v` is true.
//! - `rules.is_false()` says that there is no solution.
//! - `rules.sat_valuations()` goes through the solutions. In one of them,
//!   `solution.value(v)` is the value of `v`.
//!
//! Boards go from 0×0 to 8×8, and their queens may stand anywhere.
//!
//! Lesson: `cargo xtask lesson 16`    Grade it: `cargo xtask check 16`

use biodivine_lib_bdd::{Bdd, BddVariable};
use queens::Board;

/// The empty squares on which some remaining solution has a queen, row by row from the top left.
///
/// ```text
///   . Q . . .
///   . . . o o    two solutions remain, and each `o` is in one of them.
///   o . o . .    Nothing attacks (2, 4), but it is in neither
///   o . o . .
///   . . . o o
/// ```
///
/// List each `(row, column)` once. If no solution remains, the list is empty.
pub fn viable_squares(
    rules: &Bdd,
    squares: &[Vec<BddVariable>],
    board: &Board,
) -> Vec<(usize, usize)> {
    todo!("ask {rules} about the {squares:?} of {board:?}")
}

/// The whole solution, if exactly one remains. `None` if none does, or several.
///
/// ```text
///    board     its only completion
///   . Q . .    . Q . .
///   . . . .    . . . Q
///   . . . .    Q . . .
///   . . . .    . . Q .
/// ```
///
/// The answer holds the queens of `board` too. If `board` is already a solution,
/// it is its own completion.
pub fn forced_completion(
    rules: &Bdd,
    squares: &[Vec<BddVariable>],
    board: &Board,
) -> Option<Board> {
    todo!("complete {board:?}, by {rules} over {squares:?}")
}
