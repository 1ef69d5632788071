//! Seeded chance, so that every student gets the same boards on every machine.
//!
//! The numbers are a stored format: they choose the boards that the fingerprints in
//! `xtask/course/mistakes` were recorded on.

/// The SplitMix64 generator. The grader compiles this crate without cargo, so it
/// cannot use `rand`.
pub struct Random(u64);

impl Random {
    /// A generator that gives the same numbers whenever it has the same seed.
    pub fn seeded(seed: u64) -> Random {
        Random(seed)
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    /// `count` different items, or all of them if there are fewer.
    pub fn choose<T: Copy>(&mut self, items: &[T], count: usize) -> Vec<T> {
        let mut rest = items.to_vec();
        (0..count.min(items.len()))
            .map(|_| rest.swap_remove(self.below(rest.len())))
            .collect()
    }
}
