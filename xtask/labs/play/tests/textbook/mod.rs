//! The textbook construction, in any BDD crate. The benchmark times this same code.

use biodivine_lib_bdd::{Bdd, BddVariable, BddVariableSet};
use queens_play::Square;

/// What the construction needs from a BDD crate.
pub trait Logic {
    type Formula;
    fn constant(&self, value: bool) -> Self::Formula;
    fn literal(&self, variable: usize, value: bool) -> Self::Formula;
    fn and(left: Self::Formula, right: Self::Formula) -> Self::Formula;
    fn or(left: Self::Formula, right: Self::Formula) -> Self::Formula;
}

/// Every row has, on one of its squares, a queen with none on the squares that she attacks.
pub fn rules<L: Logic>(logic: &L, size: usize) -> L::Formula {
    let safe_queen = |queen: Square| {
        Square::all(size)
            .rev()
            .filter(|&square| square == queen || queen.attacks(square))
            .map(|square| logic.literal(square.index(size), square == queen))
            .fold(logic.constant(true), L::and)
    };
    let filled_row = |row| {
        (0..size)
            .map(|column| safe_queen(Square::new(row, column)))
            .fold(logic.constant(false), L::or)
    };
    (0..size).map(filled_row).fold(logic.constant(true), L::and)
}

/// The rules in biodivine-lib-bdd.
pub fn in_biodivine(size: usize) -> Bdd {
    rules(&BddVariableSet::new_anonymous((size * size) as u16), size)
}

impl Logic for BddVariableSet {
    type Formula = Bdd;

    fn constant(&self, value: bool) -> Bdd {
        if value {
            self.mk_true()
        } else {
            self.mk_false()
        }
    }

    fn literal(&self, variable: usize, value: bool) -> Bdd {
        self.mk_literal(BddVariable::from_index(variable), value)
    }

    fn and(left: Bdd, right: Bdd) -> Bdd {
        left.and(&right)
    }

    fn or(left: Bdd, right: Bdd) -> Bdd {
        left.or(&right)
    }
}
