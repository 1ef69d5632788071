//! The kit under real cargo, as a student's machine changes around it.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use testkit::{Checkout, Finished, workspace};

/// Makes the installed Rust appear at `path`. The compiler takes a link's place for its own.
fn install_rust_at(path: &Path) {
    let asked = Finished::of(Command::new("rustc").args(["--print", "sysroot"]));
    let sysroot = Path::new(asked.stdout.trim());
    fs::create_dir_all(path.join("bin")).unwrap();
    symlink(sysroot.join("bin/rustc"), path.join("bin/rustc")).unwrap();
    symlink(sysroot.join("lib"), path.join("lib")).unwrap();
}

#[test]
#[ignore = "builds the kit from cold"]
fn verdicts_outlast_a_new_layout_a_damaged_crate_deleted_solutions_and_a_moved_compiler() {
    let checkout = Checkout::fresh();
    for name in [".cargo", "Cargo.toml", "xtask"] {
        checkout.copy_in(&workspace().join(name), name);
    }
    checkout.solve("15_rules");
    let check = |rust: &str| {
        // A changed file is not answered from the cache.
        let file = "exercises/15_rules.rs";
        checkout.write(file, checkout.read(file) + "\n");
        let mut cargo = checkout.command(env!("CARGO"));
        cargo
            .env_remove("QUEENS_WORKSPACE")
            .env_remove("QUEENS_CACHE")
            .env_remove("CARGO_TARGET_DIR");
        cargo.env("RUSTC", checkout.path(rust).join("bin/rustc"));
        // Gives each crate a folder of its own, as cargo does from 1.100.
        cargo.env("RUSTC_BOOTSTRAP", "1");
        cargo.env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
        Finished::of(cargo.args(["--locked", "xtask", "check", "15"])).assert_says(0, "15_rules");
    };
    install_rust_at(&checkout.path("rust"));
    check("rust");

    let built = checkout.path("target/exercise");
    for name in testkit::files_under(&built) {
        if name.contains("libbiodivine") {
            fs::write(built.join(name), "damaged").unwrap();
        }
    }
    fs::remove_dir_all(checkout.path("solutions")).unwrap();
    fs::rename(checkout.path("rust"), checkout.path("moved")).unwrap();
    check("moved");
}
