//! Exercise 12: the middle-first order.
//!
//! A search may take its variables in any order. This one starts in the middle of
//! the board and works outwards.
//!
//! Lesson: `cargo xtask lesson 12`    Grade it: `cargo xtask check 12`

/// The same items, from the middle of the list outwards.
///
/// ```text
///                                         1 2 3 4 5      1 2 3 4 5 6
///   split; the left half may be longer    1 2 3 | 4 5    1 2 3 | 4 5 6
///   reverse the left half                 3 2 1 | 4 5    3 2 1 | 4 5 6
///   take from each in turn, left first    3 4 2 5 1      3 4 2 5 1 6
/// ```
///
/// Only an item's place in the list matters: the numbers may be any, in any order,
/// and may repeat. There are from 0 to 200 of them.
pub fn middle_first(items: &[usize]) -> Vec<usize> {
    todo!("reorder {items:?}")
}
