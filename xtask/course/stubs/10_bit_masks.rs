//! Exercise 10: count queens with bit masks.
//!
//! The question is that of exercise 8, but the boards are too large for a search
//! that asks a `Board`. Keep each set of columns in the bits of one number instead.
//!
//! Lesson: `cargo xtask lesson 10`    Grade it: `cargo xtask check 10`

/// In how many ways can n queens stand on an n×n board, no two attacking each other?
///
/// ```text
///   . Q . . .    the queen in row 0 attacks three squares of row 1,
///   / | \ . .    each along another kind of line
/// ```
///
/// `n` goes from 0 to 14. For 2 and 3 the answer is 0, and for 0 it is 1.
///
/// The time limit is the usual one, and the grader optimises your code. A `u32` is
/// wide enough for a mask. Going straight to the safe squares of a row is several
/// times faster than testing each of its columns.
pub fn count_queens_fast(n: usize) -> u64 {
    todo!("count the placements of {n} queens, without a Board")
}
