//! The README's picture of a failure is the program's own output.

use std::{env, fs};

use anstyle_svg::{Term, WIN10_CONSOLE};
use testkit::{Checkout, Finished, workspace};

#[test]
fn the_picture_of_a_failure_is_up_to_date() {
    let checkout = Checkout::fresh();
    // A common slip: only the diagonals that start in the top row are visited.
    checkout.solve("03_diagonals").edit(
        "exercises/03_diagonals.rs",
        " || has_diagonal_threat(board, i, 0)",
        "",
    );
    let mut check = checkout.command(env!("CARGO_BIN_EXE_xtask"));
    let finished = Finished::of(check.args(["check", "3"]).env("CLICOLOR_FORCE", "1"));
    assert_eq!(finished.status, 1, "{finished:?}");

    let transcript = format!("$ cargo xtask check 3\n{}", finished.stdout);
    let picture = Term::new().palette(WIN10_CONSOLE).render_svg(&transcript);
    let path = workspace().join("docs/failure.svg");
    if env::var_os("INSTA_UPDATE").is_some_and(|when| when == "always") {
        fs::write(&path, &picture).unwrap();
    }
    let saved = files::read_text(&path).unwrap();
    assert!(
        saved == picture,
        "docs/failure.svg is out of date. Run this test again with INSTA_UPDATE=always"
    );
}
