//! Exercise 15: the rules as a binary decision diagram.
//!
//! A `Bdd` is a formula about variables that are true or false. Here each square
//! has one variable, which is true when a queen stands there.
//!
//! - `set.mk_true()` and `set.mk_false()` are the formulas "always" and "never".
//! - `set.mk_var(v)` says that the variable `v` is true, `set.mk_not_var(v)` that
//!   it is false.
//! - `a.and(&b)`, `a.or(&b)`, `a.imp(&b)` (a implies b) and `a.not()` each return
//!   a new formula. They change neither `a` nor `b`.
//!
//! Lesson: `cargo xtask lesson 15`    Grade it: `cargo xtask check 15`

use biodivine_lib_bdd::{Bdd, BddVariable, BddVariableSet};

/// The formula "no two of the variables in `line` are true".
///
/// ```text
///   . . .    true      Q . Q    false
///   . Q .    true      Q Q Q    false
/// ```
///
/// It says nothing about the other variables of `set`. `line` holds from 0 to 8
/// different variables, in any order. With 0 or 1, the formula is always true.
pub fn at_most_one(set: &BddVariableSet, line: &[BddVariable]) -> Bdd {
    let mut rule = set.mk_true();
    for (index, &first) in line.iter().enumerate() {
        for &second in &line[index + 1..] {
            rule = rule.and(&set.mk_not_var(first).or(&set.mk_not_var(second)));
        }
    }
    rule
}

/// The formula "the board holds n queens, and no two attack each other".
///
/// ```text
///   . Q . .    . . Q .
///   . . . Q    Q . . .    for n = 4 it is true for these two boards,
///   Q . . .    . . . Q    and false for the other 65,534
///   . . Q .    . Q . .
/// ```
///
/// `squares[row][column]` is a square's variable, and n is `squares.len()`. `set`
/// holds just these variables, in any order.
///
/// n goes from 0 to 6. For 0 the formula is always true, and for 2 and 3 never.
/// You may call `at_most_one`.
pub fn queens_rules(set: &BddVariableSet, squares: &[Vec<BddVariable>]) -> Bdd {
    let mut rules = set.mk_true();
    for row in squares {
        let some_queen = row
            .iter()
            .fold(set.mk_false(), |any, &square| any.or(&set.mk_var(square)));
        rules = rules.and(&some_queen).and(&at_most_one(set, row));
    }
    for line in crossing_lines(squares) {
        rules = rules.and(&at_most_one(set, &line));
    }
    rules
}

/// The variables of each column, then of each diagonal, then of each antidiagonal.
fn crossing_lines(squares: &[Vec<BddVariable>]) -> Vec<Vec<BddVariable>> {
    let n = squares.len();
    let mut columns = vec![Vec::new(); n];
    let mut diagonals = vec![Vec::new(); 2 * n];
    let mut antidiagonals = vec![Vec::new(); 2 * n];
    for (row, variables) in squares.iter().enumerate() {
        for (column, &square) in variables.iter().enumerate() {
            columns[column].push(square);
            diagonals[n + row - column].push(square);
            antidiagonals[row + column].push(square);
        }
    }
    [columns, diagonals, antidiagonals].concat()
}
