//! The last word of `cargo test`, so that no student takes its green for a pass.

fn main() {
    // Test runners ask for a list of tests first, and this program has none.
    if !std::env::args().any(|word| word == "--list") {
        println!("`cargo test` runs only the tests that you wrote. It does NOT grade you.");
        println!("To grade your work, run: cargo xtask check\n");
    }
}
