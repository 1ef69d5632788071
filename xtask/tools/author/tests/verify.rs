//! `verify` finds each kind of fault that is put into a copy of the course.

use rstest::rstest;
use testkit::{Checkout, Finished};

const CATALOGUE: &str = r#"
[[mistake]]
id = "exactly-two"
says = "it misses three"
asks = "why?"
program = [{ in = ["has_row_threat"], edits = [[">= 2", "== 2"]] }]

[[mistake]]
id = "ignores-a-diagonal"
says = "it lets queens share one"
asks = "why?"
program = [{ in = ["find_queens"], edits = [["&& !has_antidiagonal_threat(board, row, column)", ""]] }]

[[style]]
id = "more-than-one"
program = [{ in = ["has_row_threat"], edits = [[">= 2", "> 1"]] }]
"#;

fn verify(checkout: &Checkout, words: &str) -> Finished {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-author"));
    Finished::of(command.arg("verify").args(words.split(' ')))
}

/// A copy whose catalogue is small, so that it is quick to audit.
fn small() -> Checkout {
    let checkout = Checkout::fresh();
    std::fs::remove_dir_all(checkout.path("solutions/catalogue")).unwrap();
    checkout.write("solutions/catalogue/small.toml", CATALOGUE);
    checkout
}

#[test]
fn a_changed_catalogue_needs_an_update_and_then_passes() {
    let checkout = small();
    verify(&checkout, "7").assert_says(1, "differs from the catalogue");
    let finished = verify(&checkout, "1 7 --update");
    assert_eq!(finished.status, 0, "{finished:?}");
    assert!(
        finished
            .stdout
            .contains("2 caught, 0 not, 0 crossing over, 0 misnamed")
    );
}

#[rstest]
#[case("every_board_up_to_3x3(every_board(3))", "every board up to 3×3")]
#[case(
    "every_three_pieces_up_to_4x4(every_choice_of(3, 4))",
    "every three pieces"
)]
#[case("every_pair_up_to_8x8(every_choice_of(2, 8))", "every pair")]
#[case("sparse_boards_up_to_16x16(sparse(Line::Row))", "sparse boards")]
#[case("crowded_boards_up_to_16x16(crowded(Line::Row))", "crowded boards")]
fn a_deleted_sweep_is_found_even_after_an_update(#[case] case: &str, #[case] words: &str) {
    let checkout = small();
    checkout.edit("tests/01_rows.rs", &format!("#[case::{case}]"), "");
    verify(&checkout, "1 --update").assert_says(1, words);
}

#[test]
fn a_weakened_oracle_is_found() {
    let checkout = small();
    let pairs = "xtask/runtime/oracle/src/pairs.rs";
    checkout.edit(
        pairs,
        "pieces[index + 1..].iter()",
        "pieces[index + 1..].iter().take(1)",
    );
    verify(&checkout, "3").assert_says(1, "solutions/03_diagonals.rs does not pass");
}

#[rstest]
#[case::a_solved_stub(
    "exercises/01_rows.rs",
    "todo!(\"look at",
    "panic!(\"look at",
    "is not the stub"
)]
#[case::a_stub_that_warns(
    "xtask/course/stubs/01_rows.rs",
    "row {row} of",
    "a row of",
    "has a warning"
)]
#[case::a_wrong_solution("solutions/01_rows.rs", "pieces = 0", "pieces = 1", "does not pass")]
#[case::a_changed_comment("solutions/01_rows.rs", "Are there", "Is there", "differ in a comment")]
#[case::a_test_that_never_runs(
    "tests/01_rows.rs",
    "#[rstest]",
    "#[cfg(any())] #[rstest]",
    "did not run"
)]
#[case::a_lesson_in_no_part("COURSE.md", "## Part 1", "## Part 0", "under `## Part 1: Threats`")]
#[case::a_missing_lesson("COURSE.md", "### 01_rows", "### Rows", "no lesson")]
#[case::a_file_with_no_entry(
    "xtask/course/manifest.toml",
    "\"01_rows\"",
    "\"01_ranks\"",
    "not in the manifest"
)]
#[case::a_crate_root_that_lacks_a_threat(
    "exercises/lib.rs",
    "pub use crate::rows::has_row_threat;",
    "",
    "lib.rs is out of date"
)]
#[case::a_mistake_that_passes("solutions/catalogue/small.toml", "== 2", "> 1", "must fail")]
#[case::a_style_that_fails("solutions/catalogue/small.toml", "> 1", "> 2", "must pass")]
#[case::a_stale_fingerprint(
    "solutions/catalogue/small.toml",
    "== 2",
    "> 2",
    "is named needs-three"
)]
fn a_fault_is_named(#[case] file: &str, #[case] old: &str, #[case] new: &str, #[case] words: &str) {
    verify(small().edit(file, old, new), "1").assert_says(1, words);
}

#[test]
fn every_entry_that_a_new_solution_does_not_fit_is_listed_and_keeps_its_fingerprints() {
    let checkout = small();
    assert_eq!(verify(&checkout, "1 --update").status, 0);
    let fingerprints = checkout.read("xtask/course/mistakes/01_rows.json");
    checkout.edit("solutions/01_rows.rs", "pieces >= 2", "1 < pieces");
    let finished = verify(&checkout, "1 --update");
    for id in ["exactly-two", "more-than-one"] {
        finished.assert_says(1, &format!("small.toml: {id}, in has_row_threat"));
    }
    assert_eq!(
        checkout.read("xtask/course/mistakes/01_rows.json"),
        fingerprints
    );
}

#[test]
fn a_private_test_that_the_solution_fails_is_a_fault() {
    let checkout = small();
    checkout.edit("solutions/private/08_count_queens.rs", "352", "353");
    verify(&checkout, "8").assert_says(1, "fails a test in solutions/private/");
}
