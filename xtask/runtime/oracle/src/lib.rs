//! What the tests take to be true.
//!
//! The solutions walk along lines and search row by row. The oracle does neither:
//! it only asks of two pieces whether they share a line. So a slip in one cannot
//! hide behind the same slip in the other.

mod pairs;
mod placement;
mod random;
pub mod sweeps;
mod variations;

pub use pairs::{Line, Square};
pub use placement::{AnyPlacement, Flaw, Piece};
pub use random::Random;
pub use variations::Variation;

/// FNV-1a, in 32 bits: a hash for what is stored, which no Rust release will change.
pub fn fnv1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
