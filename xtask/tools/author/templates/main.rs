//! Your own program. Run it with `cargo run`. It is not graded, so change it freely.
//!
//! It can call any function of yours: `exercises/lib.rs` gives the name of each
//! file's module, and the call is `exercises::module::function(...)`.

fn main() {
    println!("Your exercises compile. To grade them, run: cargo xtask check");
    println!("To call them from a program of your own, change exercises/main.rs");
}
