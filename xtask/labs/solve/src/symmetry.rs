//! The eight ways to turn or flip a board, and what they do to placements.

use crate::{Square, queens_attack};

/// A way to move a board so that it covers the same squares as before.
#[derive(Clone, Copy)]
pub(crate) enum Symmetry {
    Identity,
    QuarterTurn,
    HalfTurn,
    ThreeQuarterTurn,
    FlipRows,
    FlipColumns,
    FlipDiagonal,
    FlipAntidiagonal,
}

impl Symmetry {
    pub(crate) const ALL: [Symmetry; 8] = [
        Symmetry::Identity,
        Symmetry::QuarterTurn,
        Symmetry::HalfTurn,
        Symmetry::ThreeQuarterTurn,
        Symmetry::FlipRows,
        Symmetry::FlipColumns,
        Symmetry::FlipDiagonal,
        Symmetry::FlipAntidiagonal,
    ];

    /// Where a square ends up.
    pub(crate) fn apply(self, size: usize, (row, column): Square) -> Square {
        let last = size - 1;
        match self {
            Symmetry::Identity => (row, column),
            Symmetry::QuarterTurn => (column, last - row),
            Symmetry::HalfTurn => (last - row, last - column),
            Symmetry::ThreeQuarterTurn => (last - column, row),
            Symmetry::FlipRows => (last - row, column),
            Symmetry::FlipColumns => (row, last - column),
            Symmetry::FlipDiagonal => (column, row),
            Symmetry::FlipAntidiagonal => (last - column, last - row),
        }
    }
}

/// Whether no turn or flip of this placement comes before it in reading order.
/// Exactly one of each family does, so this picks one to stand for them all.
pub fn is_first_of_its_family(placement: &[usize]) -> bool {
    let size = placement.len();
    let mut image = vec![0; size];
    Symmetry::ALL.iter().all(|symmetry| {
        for (row, &column) in placement.iter().enumerate() {
            let (row, column) = symmetry.apply(size, (row, column));
            image[row] = column;
        }
        placement <= &image[..]
    })
}

/// How many families the `total` placements of `size` queens fall into.
///
/// By Burnside's lemma that is the mean, over the eight symmetries, of how many
/// placements each leaves unchanged. A flip leaves none: a queen and her mirror
/// image would attack each other, and the mirror's own line holds only one.
pub(crate) fn queen_families(size: usize, total: u64) -> u64 {
    if size <= 1 {
        return total;
    }
    let unchanged_by = |turn| count_unchanged(size, turn, &mut Vec::new());
    // The two quarter turns undo each other, so they keep the same placements.
    (total + unchanged_by(Symmetry::HalfTurn) + 2 * unchanged_by(Symmetry::QuarterTurn)) / 8
}

/// The ways to finish `queens` so that `turn` leaves the placement unchanged.
/// Each choice places two or four queens, so this search is a small one.
fn count_unchanged(size: usize, turn: Symmetry, queens: &mut Vec<Square>) -> u64 {
    let Some(row) = (0..size).find(|&row| queens.iter().all(|queen| queen.0 != row)) else {
        return 1;
    };
    let placed = queens.len();
    let mut count = 0;
    for column in 0..size {
        let mut square = (row, column);
        while !queens.iter().any(|&queen| queens_attack(queen, square)) {
            queens.push(square);
            square = turn.apply(size, square);
            if square == (row, column) {
                count += count_unchanged(size, turn, queens);
                break;
            }
        }
        queens.truncate(placed);
    }
    count
}
