//! What the tests take to be true.
//!
//! The solutions walk along lines and search row by row. The oracle does neither:
//! it only asks of two pieces whether they share a line. So a slip in one cannot
//! hide behind the same slip in the other.

mod hash;
mod pairs;
mod placement;
mod random;
pub mod sweeps;
mod variations;

pub use hash::fnv1a;
pub use pairs::{Line, Square};
pub use placement::{AnyPlacement, Flaw, Piece};
pub use random::Random;
pub use variations::Variation;
