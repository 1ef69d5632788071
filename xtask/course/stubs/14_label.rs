//! Exercise 14: labelling.
//!
//! Your search gets two functions as parameters. One chooses a variable, as in
//! exercise 13, and the other propagates, as in exercise 11. The
//! grader uses correct versions, so your own do not have to work yet.
//!
//! Pass both to the recursive call without `&`. If you add another `&` at
//! each level of a recursion, the compiler reports that it reached a limit.
//!
//! Lesson: `cargo xtask lesson 14`    Grade it: `cargo xtask check 14`

/// The first solution: each variable's value, from variable 0 on. Or `None`.
///
/// ```text
///   four queens, always choosing the first open variable:
///
///   variable 0 takes 1               variable 0 takes 2
///     variable 1 takes 3: fails        variable 1 takes 4
///     variable 1 takes 4                 variable 2 takes 1
///       variable 2 takes 2: fails          variable 3 takes 3: [2, 4, 1, 3]
/// ```
///
/// - `choose(domains, open)` names the next variable, or is `None` if none is open.
///   That variable then leaves the open list. The others keep their order.
/// - Try its values from the smallest, and stop at the first solution.
/// - To try one, call `propagate(domains, variable, value)`. It gives the domains to
///   go on with, or `None` if the value fails. It is the only rule.
/// - The tests watch those calls: make exactly one for each value that you try, even
///   if it is the variable's only value, or the variable is the last.
///
/// There are n domains, for n from 0 to 200. Each holds one or more of the values
/// 1 to n, in rising order. A variable that is not in `open` has exactly one value.
pub fn label(
    domains: &[Vec<usize>],
    open: &[usize],
    choose: &impl Fn(&[Vec<usize>], &[usize]) -> Option<usize>,
    propagate: &impl Fn(&[Vec<usize>], usize, usize) -> Option<Vec<Vec<usize>>>,
) -> Option<Vec<usize>> {
    let _ = (choose, propagate); // Remove this line once you use them.
    todo!("give each of {open:?} a value from {domains:?}")
}
