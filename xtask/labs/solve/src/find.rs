//! One placement, at any size.

use crate::{Piece, Placements};

/// Up to here a search is instant, and finds what a student's own solver finds.
const LARGEST_SEARCHED: usize = 20;

/// The column of each row's piece, or `None` for 2 or 3 queens.
pub fn find(piece: Piece, size: usize) -> Option<Vec<usize>> {
    match piece {
        Piece::Rook => Some((0..size).collect()),
        Piece::Queen if size <= LARGEST_SEARCHED => Placements::new(piece, size).next(),
        Piece::Queen => Some(staircases(size)),
    }
}

/// Two staircases of knight's moves: down the odd columns, then the even ones.
/// For two sizes in six they share diagonals, which moving a few steps mends.
fn staircases(size: usize) -> Vec<usize> {
    let mut odd: Vec<usize> = (1..size).step_by(2).collect();
    let mut even: Vec<usize> = (0..size).step_by(2).collect();
    match size % 6 {
        2 => {
            // 0 2 4 6 8 ... becomes 2 0 6 8 ... 4
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    odd.extend(even);
    odd
}
