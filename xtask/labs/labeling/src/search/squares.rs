//! A set of squares that fits a few vector registers.

use std::array::from_fn;

use wide::u16x16;

/// The lanes in a vector, and the bits in a lane.
pub const BLOCK: usize = 16;

/// A lane for each variable, and in it a bit for each value, in `W` by `W` blocks.
#[derive(Clone, Copy)]
pub struct Squares<const W: usize>([[u16x16; W]; W]);

impl<const W: usize> Squares<W> {
    pub const LANES: usize = W * BLOCK;
    pub const NONE: Self = Self([[u16x16::splat(0); W]; W]);

    pub fn insert(&mut self, lane: usize, bit: usize) {
        self.0[lane / BLOCK][bit / BLOCK].as_mut_array()[lane % BLOCK] |= 1 << (bit % BLOCK);
    }

    /// The values in one lane.
    pub fn lane(&self, lane: usize) -> u64 {
        let blocks = self.0[lane / BLOCK % W].iter().rev();
        blocks.fold(0, |bits, block| {
            bits << BLOCK | u64::from(block.as_array()[lane % BLOCK])
        })
    }

    pub fn union(self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    pub fn without(self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    fn combine(mut self, other: &Self, blocks: impl Fn(u16x16, u16x16) -> u16x16) -> Self {
        for (ours, theirs) in self
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
        {
            *ours = blocks(*ours, *theirs);
        }
        self
    }

    /// A bit for each lane that has no square.
    pub fn empty_lanes(&self) -> u64 {
        let zero = u16x16::splat(0);
        self.0.iter().rev().fold(0, |lanes, blocks| {
            let empty = blocks
                .iter()
                .fold(zero, |all, &block| all | block)
                .simd_eq(zero);
            lanes << BLOCK | u64::from(empty.cast_signed().to_bitmask())
        })
    }

    /// The earliest of the lanes with the fewest squares, empty ones aside.
    pub fn smallest_lane(&self) -> usize {
        // The size goes above the lane in one number, so one minimum finds both.
        // The bias makes size 0 the largest `i16`, and wraps size 1 to the least.
        const BIAS: usize = 0x7f00;
        let mut least = u16x16::splat(i16::MAX as u16).cast_signed();
        for (group, blocks) in self.0.iter().enumerate() {
            let lanes = u16x16::from_array(from_fn(|lane| (BIAS + group * BLOCK + lane) as u16));
            least = least.min((sizes_in_high_byte(blocks) + lanes).cast_signed());
        }
        usize::from(least.reduce_min() as u8)
    }
}

/// Counts each lane's bits by adding neighbours: pairs, nibbles, bytes, both bytes.
fn sizes_in_high_byte<const W: usize>(blocks: &[u16x16; W]) -> u16x16 {
    const {
        assert!(
            4 * W < 16,
            "the blocks' counts are added while they share a nibble"
        )
    };
    let mask = u16x16::splat;
    let nibbles = blocks.iter().fold(mask(0), |sum, &bits| {
        let pairs = bits - (bits >> 1_u32 & mask(0x5555));
        sum + (pairs & mask(0x3333)) + (pairs >> 2_u32 & mask(0x3333))
    });
    let bytes = (nibbles & mask(0x0f0f)) + (nibbles >> 4_u32 & mask(0x0f0f));
    (bytes + (bytes << 8_u32)) & mask(0xff00)
}
