//! Exercise 11: propagation.
//!
//! Each queen is a *variable*, numbered from 0 like her row. Her *value* is her
//! column, which in this part counts **from 1**. Her *domain* is the list of values
//! that she may still take.
//!
//! Lesson: `cargo xtask lesson 11`    Grade it: `cargo xtask check 11`

/// The domains after `variable` takes `value`, or `None` if a domain becomes empty.
///
/// ```text
///   variable   before     after variable 1 takes the value 2
///      0       1 2 3 4    . . . 4
///      1       1 2 3 4    . 2 . .
///      2       1 2 3 4    . . . 4
///      3       1 2 3 4    1 . 3 .
/// ```
///
/// - The domain of `variable` becomes just `value`.
/// - Each other variable, at a distance of d before or after it, loses `value`,
///   `value + d` and `value - d`, if it has them. The rest keep their order.
/// - Remove nothing else, even from a domain that is sure to fail later.
///
/// There are n domains, for n from 1 to 200. Each holds one or more of the values
/// 1 to n, in rising order. `value` is in the domain of `variable`.
pub fn propagate(domains: &[Vec<usize>], variable: usize, value: usize) -> Option<Vec<Vec<usize>>> {
    todo!("give variable {variable} the value {value} in {domains:?}")
}
