//! Your own program. Run it with `cargo run`. It is not graded, so change it freely.
//!
//! It works once exercises 1 to 8 pass, because it runs on your own solvers and
//! threat functions. Until then it stops at the first `todo!()` that it meets.
//!
//! Some things to try:
//!
//! - Change `n`. From 10 on, `cargo run --release` is much faster.
//! - Print the count for each n from 1 to 10. Which board has fewer than the one before?
//! - Draw the board your own way, with `board.is_occupied(row, column)` and ♛.

use exercises::count_queens::count_queens;
use exercises::find_queens::find_queens;

fn main() {
    let n = 8;
    match find_queens(n) {
        Some(board) => println!("{board}"),
        None => println!("{n} queens cannot all be safe."),
    }
    println!("Ways to place {n} queens: {}", count_queens(n));
    println!("This is your code at work. Now make it do more, in exercises/main.rs");
}
