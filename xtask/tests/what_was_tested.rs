//! The last word of `cargo test`, so that no student takes its green for their own.

fn main() {
    // Test runners ask for a list of tests first, and this program has none.
    if !std::env::args().any(|word| word == "--list") {
        println!("`cargo test` tests the kit and its solutions, NOT your exercises.");
        println!("To grade your own work, run: cargo xtask check\n");
    }
}
