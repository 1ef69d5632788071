//! What is left of the board near the end of a search.
//!
//! With k variables open, only k values are unused, however large the board.
//! Renumbered in order, they make a small board of k lanes and k bits.

use super::squares::Squares;
use super::{SearchState, Variable};

/// A power of two above every lane and bit, so that `%` replaces a bounds check.
const ROOM: usize = 64;

pub struct SmallBoard<const W: usize> {
    index_of_lane: Vec<usize>,
    value_of_bit: Vec<usize>,
    /// The squares in each lane, with each bit, on each diagonal and antidiagonal.
    lines: Vec<Squares<W>>,
    /// For each square in a domain: itself, its lane, and all that it attacks.
    attacks: Vec<Squares<W>>,
    place_in_attacks: [[u16; ROOM]; ROOM],
}

impl<const W: usize> SmallBoard<W> {
    pub fn new() -> Self {
        Self {
            index_of_lane: Vec::new(),
            value_of_bit: Vec::new(),
            lines: Vec::new(),
            attacks: Vec::new(),
            place_in_attacks: [[0; ROOM]; ROOM],
        }
    }

    /// Becomes the board of these variables, and returns their domains.
    pub fn load(&mut self, search: &SearchState, open: &[Variable]) -> Squares<W> {
        let (n, k) = (search.values.len(), open.len());
        self.index_of_lane = open.iter().map(|variable| variable.index.into()).collect();
        self.value_of_bit = search.lines.free_values().collect();
        self.lines.clear();
        self.lines.resize(2 * k + 4 * n, Squares::NONE);
        let mut domains = Squares::NONE;
        let mut crossings = Vec::new();
        for (lane, &index) in self.index_of_lane.iter().enumerate() {
            for (bit, &value) in self.value_of_bit.iter().enumerate() {
                if search.lines.allow(index, value) {
                    let (diagonal, antidiagonal) = (n + index - value, 2 * n + index + value);
                    let crossing = [lane, k + bit, 2 * k + diagonal, 2 * k + antidiagonal];
                    for line in crossing {
                        self.lines[line].insert(lane, bit);
                    }
                    domains.insert(lane, bit);
                    self.place_in_attacks[lane][bit] = crossings.len() as u16;
                    crossings.push(crossing);
                }
            }
        }
        self.attacks.clear();
        self.attacks.extend(crossings.iter().map(|crossing| {
            crossing
                .iter()
                .fold(Squares::NONE, |all, &line| all.union(&self.lines[line]))
        }));
        domains
    }

    pub fn lanes(&self) -> usize {
        self.index_of_lane.len()
    }

    /// The squares that a queen rules out, its own lane included.
    pub fn attacks(&self, lane: usize, bit: usize) -> &Squares<W> {
        &self.attacks[usize::from(self.place_in_attacks[lane % ROOM][bit % ROOM])]
    }

    /// The variable and the value on the real board.
    pub fn real_square(&self, lane: usize, bit: usize) -> (usize, usize) {
        (self.index_of_lane[lane], self.value_of_bit[bit])
    }
}
