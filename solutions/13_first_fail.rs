//! Exercise 13: the first-fail choice.
//!
//! `domains[variable]` lists the values that a variable may still take. A variable
//! is *open* until the search has given it one.
//!
//! Lesson: `cargo xtask lesson 13`    Grade it: `cargo xtask check 13`

/// The open variable with the fewest values left, or `None` if none is open.
///
/// ```text
///   variable   domain     open         answer
///      0       2          [1, 2, 3]    Some(2): it ties with 3, and comes first
///      1       1 3 4      [3, 1, 2]    Some(3): now 3 comes first
///      2       1 4        [1]          Some(1)
///      3       3 4        []           None
/// ```
///
/// On a tie, take the one that comes earliest in `open`. Return the variable
/// itself, not its place in `open`. An open variable with one value counts too.
///
/// There are n domains, for n from 0 to 200. Each holds one or more of the values
/// 1 to n. `open` names some of their variables, once each, in any order.
pub fn first_fail(domains: &[Vec<usize>], open: &[usize]) -> Option<usize> {
    // Of several equal minimums, `min_by_key` gives the first.
    open.iter()
        .copied()
        .min_by_key(|&variable| domains[variable].len())
}
