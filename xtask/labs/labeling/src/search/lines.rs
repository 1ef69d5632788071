//! The lines that no queen holds. Domains follow from them, so none is stored.

/// A power of two above every line's number, so that `%` replaces a bounds check.
const ROOM: usize = (2 * crate::MAX_SIZE).next_power_of_two();

pub struct Lines {
    n: usize,
    free_values: [bool; ROOM],
    free_diagonals: [bool; ROOM],
    free_antidiagonals: [bool; ROOM],
}

impl Lines {
    pub fn new(n: usize) -> Self {
        let mut free_values = [false; ROOM];
        free_values[..n].fill(true);
        Self {
            n,
            free_values,
            free_diagonals: [true; ROOM],
            free_antidiagonals: [true; ROOM],
        }
    }

    /// The values that no queen has, from the smallest.
    pub fn free_values(&self) -> impl Iterator<Item = usize> {
        (0..self.n).filter(|&value| self.free_values[value])
    }

    /// Whether the variable's domain holds the value, which may be off the board.
    pub fn allow(&self, index: usize, value: usize) -> bool {
        self.free_values[value % ROOM]
            & self.free_diagonals[value.wrapping_sub(index) % ROOM]
            & self.free_antidiagonals[value.wrapping_add(index) % ROOM]
    }

    /// Takes or frees the three lines through a square.
    pub fn set_free(&mut self, index: usize, value: usize, free: bool) {
        self.free_values[value] = free;
        self.free_diagonals[value.wrapping_sub(index) % ROOM] = free;
        self.free_antidiagonals[value + index] = free;
    }
}
