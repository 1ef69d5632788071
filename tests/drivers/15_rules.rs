//! How the tests of exercise 15 call its functions, and read their diagrams.
//!
//! It is compiled at every save, and plain loops compile sooner than `collect` and `sort`.

use biodivine_lib_bdd::{BddValuation, BddVariable, BddVariableSet};
use queens::Board;

use super::exercise::{at_most_one, queens_rules};

/// More boards than any right answer allows. A wrong one may allow billions.
const PLENTY: usize = 20;

/// Is the formula of `at_most_one` true for this row of `Q` and `.`? The row has one
/// variable for each square, and `line` names some of them.
pub fn allows_row(line: &[usize], row: String) -> bool {
    let set = BddVariableSet::new_anonymous(row.len() as u16);
    let mut variables = Vec::new();
    for &at in line {
        variables.push(BddVariable::from_index(at));
    }
    let mut queens = Vec::new();
    for &square in row.as_bytes() {
        queens.push(square == b'Q');
    }
    at_most_one(&set, &variables).eval_in(&BddValuation::new(queens))
}

/// The boards for which the formula of `queens_rules` is true, in reading order.
/// The variables are in reading order too, but rotated by `shift` places.
pub fn allowed_boards(n: usize, shift: usize) -> Vec<Board> {
    let set = BddVariableSet::new_anonymous((n * n) as u16);
    let variable = |at| BddVariable::from_index((at + shift) % (n * n));
    let mut squares = vec![Vec::new(); n];
    for at in 0..n * n {
        squares[at / n].push(variable(at));
    }

    let mut boards: Vec<Board> = Vec::new();
    for queens in queens_rules(&set, &squares).sat_valuations().take(PLENTY) {
        let mut board = Board::new(n);
        for at in 0..n * n {
            if queens.value(variable(at)) {
                board.place(at / n, at % n);
            }
        }
        let place = boards.partition_point(|other| other.pieces().lt(board.pieces()));
        boards.insert(place, board);
    }
    boards
}
