//! How the tests of exercise 15 call its functions, and read their diagrams.

use biodivine_lib_bdd::{BddValuation, BddVariable, BddVariableSet};
use queens::Board;

use super::exercise::{at_most_one, queens_rules};

/// More boards than any right answer allows. A wrong one may allow billions.
const PLENTY: usize = 20;

/// Is the formula of `at_most_one` true for this row of `Q` and `.`? The row has one
/// variable for each square, and `line` names some of them.
pub fn allows_row(line: &[usize], row: String) -> bool {
    let set = BddVariableSet::new_anonymous(row.len() as u16);
    let line: Vec<_> = line.iter().copied().map(BddVariable::from_index).collect();
    let queens = BddValuation::new(row.chars().map(|square| square == 'Q').collect());
    at_most_one(&set, &line).eval_in(&queens)
}

/// The boards for which the formula of `queens_rules` is true, in reading order.
/// The variables are in reading order too, but rotated by `shift` places.
pub fn allowed_boards(n: usize, shift: usize) -> Vec<Board> {
    let set = BddVariableSet::new_anonymous((n * n) as u16);
    let mut variables = set.variables();
    variables.rotate_left(shift);
    let squares: Vec<_> = (0..n)
        .map(|row| variables[row * n..][..n].to_vec())
        .collect();

    let mut boards = Vec::new();
    for queens in queens_rules(&set, &squares).sat_valuations().take(PLENTY) {
        let mut board = Board::new(n);
        for at in (0..n * n).filter(|&at| queens.value(variables[at])) {
            board.place(at / n, at % n);
        }
        boards.push(board);
    }
    boards.sort_by_key(|board| board.pieces().collect::<Vec<_>>());
    boards
}
