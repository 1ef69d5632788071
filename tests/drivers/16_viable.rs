//! How the tests of exercise 16 make a diagram, and call its functions with it.

use biodivine_lib_bdd::{Bdd, BddValuation, BddVariable, BddVariableSet};
use queens::Board;

use super::exercise::{forced_completion, viable_squares};

/// Calls `viable_squares` with a diagram that is true for just these solutions.
pub fn viable_among(board: &Board, solutions: &[Board]) -> Vec<(usize, usize)> {
    let (rules, squares) = diagram_of(board.size(), solutions);
    viable_squares(&rules, &squares, board)
}

/// Calls `forced_completion` with a diagram that is true for just these solutions.
pub fn forced_among(board: &Board, solutions: &[Board]) -> Option<Board> {
    let (rules, squares) = diagram_of(board.size(), solutions);
    forced_completion(&rules, &squares, board)
}

/// It knows no rule of chess. It says "this board, or this one, or this one".
fn diagram_of(n: usize, solutions: &[Board]) -> (Bdd, Vec<Vec<BddVariable>>) {
    let set = BddVariableSet::new_anonymous((n * n) as u16);
    // Not quite reading order, so that only `squares` tells which variable is which.
    let variable = |row, column| BddVariable::from_index((row * n + column + 1) % (n * n));
    let squares = (0..n).map(|row| (0..n).map(|column| variable(row, column)).collect());
    let valuation = |solution: &Board| {
        let mut queens = BddValuation::all_false(set.num_vars());
        for (row, column) in solution.pieces() {
            queens.set(variable(row, column));
        }
        queens
    };
    let valuations: Vec<_> = solutions.iter().map(valuation).collect();
    (set.mk_dnf_valuation(&valuations), squares.collect())
}
