//! A newer handout, written over a student's copy.

use testkit::Checkout;

use crate::{OUT, handout, out, tree, try_handout};

#[test]
fn it_ends_with_the_next_step() {
    let checkout = Checkout::fresh();
    for next in ["next: give that folder", "next: commit and push"] {
        let said = handout(&checkout, &["threats"]);
        assert!(said.contains(next), "{said}");
        assert!(
            said.ends_with("grade SUBMISSIONS --assigned threats --out graded-threats"),
            "{said}"
        );
    }
}

#[test]
fn work_is_kept_and_all_else_is_brought_up_to_date() {
    let checkout = Checkout::fresh();
    handout(&checkout, &["threats"]);
    let mine = ["exercises/01_rows.rs", "exercises/helpers.rs", "notes.txt"];
    for name in mine.into_iter().chain(["tests/03_diagonals.rs"]) {
        checkout.write(&out(name), "// mine");
    }
    // Saved on Windows, but not worked on.
    let untouched = out("exercises/02_columns.rs");
    checkout.write(&untouched, checkout.read(&untouched).replace('\n', "\r\n"));
    for name in ["01_rows", "02_columns"] {
        for folder in ["exercises", "xtask/course/stubs"] {
            checkout.edit(&format!("{folder}/{name}.rs"), "//!", "//! New.");
        }
    }
    checkout.edit("tests/01_rows.rs", "//!", "//! New.");

    let said = handout(&checkout, &["threats", "solvers"]);
    let mut files = tree(&checkout.path(OUT));
    assert!(
        said.contains("the stub of 01_rows.rs has changed"),
        "{said}"
    );
    assert!(
        said.contains("is saved as .backups/03_diagonals.1.rs"),
        "{said}"
    );
    for name in mine.into_iter().chain([".backups/03_diagonals.1.rs"]) {
        assert_eq!(files.remove(name).unwrap(), "// mine");
    }
    try_handout(&checkout, &["new", "threats", "solvers"]);
    let mut new = tree(&checkout.path("new"));
    new.retain(|name, _| !mine.contains(&name.as_str()));
    assert!(files == new, "it differs from a new handout");
}

#[test]
fn crates_that_the_student_added_are_kept() {
    let checkout = Checkout::fresh();
    handout(&checkout, &["threats"]);
    // `cargo add` inherits any crate that the workspace names, and older ones named many.
    let (root, manifest) = (out("Cargo.toml"), out("exercises/Cargo.toml"));
    checkout.edit(&root, "\nanyhow =", "\nfastrand = \"2\"\nanyhow =");
    let own = "[dependencies]\nfastrand.workspace = true\nitoa = \"1\"\n";
    checkout.edit(&manifest, "[dependencies]\n", own);

    let said = handout(&checkout, &["all"]);
    assert!(said.contains("exercises/Cargo.toml had been"), "{said}");
    let updated: toml::Table = checkout.read(&manifest).parse().unwrap();
    let crates = &updated["dependencies"];
    assert_eq!(crates["fastrand"]["version"].as_str(), Some("2"));
    assert_eq!(crates["itoa"]["version"].as_str(), Some("1"));
    assert!(crates.get("biodivine-lib-bdd").is_some());

    let said = handout(&checkout, &["all"]);
    assert!(!said.contains(".backups"), "{said}");
    assert_eq!(checkout.read(&manifest).parse(), Ok(updated));
}

#[test]
fn what_is_withdrawn_goes_unless_the_student_worked_on_it() {
    let checkout = Checkout::fresh();
    handout(&checkout, &["--lab", "solve"]);
    checkout.write(&out("exercises/05_find_rooks.rs"), "// mine");
    checkout.write(&out("xtask/labs/solve/src/find.rs"), "// mine");
    let said = handout(&checkout, &["threats"]);
    assert!(
        said.contains("Withdrawn: 05_find_rooks, 06_count_rooks"),
        "{said}"
    );
    assert!(
        said.contains("the lab `solve`") && said.contains("`--keep solvers`"),
        "{said}"
    );
    for gone in ["exercises/06_count_rooks.rs", "xtask/labs/solve"] {
        assert!(!checkout.path(&out(gone)).exists(), "{gone}");
    }
    handout(&checkout, &[]);
    for kept in ["exercises/05_find_rooks.rs", ".backups/find.1.rs"] {
        assert_eq!(checkout.read(&out(kept)), "// mine");
    }
}

#[test]
fn a_folder_that_is_no_handout_is_left_alone() {
    let checkout = Checkout::solved();
    let before = tree(checkout.root());
    try_handout(&checkout, &["."]).assert_refused("is not a handout");
    try_handout(&checkout, &["COURSE.md"]).assert_refused("is a file");
    try_handout(&checkout, &[OUT, "thraets"]).assert_refused("`threats`?");
    assert!(tree(checkout.root()) == before);
}

#[test]
fn nothing_outside_the_copy_is_touched() {
    let checkout = Checkout::fresh();
    handout(&checkout, &[]);
    let receipt = out("xtask/course/handout.json");
    checkout.edit(&receipt, "\"COURSE.md\"", "\"../COURSE.md\"");
    try_handout(&checkout, &[OUT]).assert_refused("outside the copy");
    assert!(checkout.path("COURSE.md").is_file());

    #[cfg(unix)]
    {
        checkout.edit(&receipt, "../COURSE.md", "COURSE.md");
        std::fs::remove_dir_all(checkout.path(&out("tests"))).unwrap();
        std::os::unix::fs::symlink("../solutions", checkout.path(&out("tests"))).unwrap();
        try_handout(&checkout, &[OUT]).assert_refused("is not a plain folder");
    }
}

#[test]
fn an_edited_stub_stops_it_and_an_answer_stays_behind() {
    let checkout = Checkout::fresh();
    let said = handout(checkout.solve("01_rows"), &[]);
    assert!(
        said.contains("your answers in 01_rows.rs stay with you"),
        "{said}"
    );
    assert!(
        checkout
            .read(&out("exercises/01_rows.rs"))
            .contains("todo!")
    );

    checkout.edit("exercises/01_rows.rs", "Are there two", "Are there 2");
    try_handout(&checkout, &[OUT]).assert_refused("cargo xtask verify 1 --update");
    checkout.solve("01_rows").fill("02_columns", "true");
    try_handout(&checkout, &[OUT]).assert_refused("cargo xtask reset 2");
}
