//! `submit`, run on a throwaway copy of the course.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;

use testkit::{Checkout, Finished};

/// A course with one exercise assigned, so that showing how it stands is quick.
fn course() -> Checkout {
    let checkout = Checkout::fresh();
    checkout.write(
        "xtask/course/settings.toml",
        "version = 1\nassigned = [\"1\"]",
    );
    checkout
}

fn submit(checkout: &Checkout, arguments: &[&str]) -> Finished {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_packing"));
    Finished::of(command.arg("submit").args(arguments))
}

fn unzip(checkout: &Checkout, name: &str) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(File::open(checkout.path(name)).unwrap()).unwrap();
    let entries = (0..zip.len()).map(|index| {
        let (mut entry, mut contents) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut contents).unwrap();
        (
            String::from_utf8(entry.name_raw().into()).unwrap(),
            contents,
        )
    });
    entries.collect()
}

#[test]
fn the_zip_holds_the_graded_files_as_they_were_saved_and_no_others() {
    let checkout = course();
    checkout
        .solve("01_rows")
        .write("exercises/notes.rs", "mine");
    checkout.write("exercises/helpers.rs", "\u{feff}// é\r\n");
    let submitted = submit(&checkout, &[]);
    assert_eq!(submitted.status, 0, "{submitted:#?}");
    assert!(submitted.stdout.contains("1 of 1 passed"), "{submitted:#?}");

    let stubs = fs::read_dir(checkout.path("xtask/course/stubs")).unwrap();
    let names = stubs.map(|stub| stub.unwrap().file_name());
    let expected = names.filter(|name| name != course::MAIN).map(|name| {
        let name = format!("exercises/{}", name.display());
        (name.clone(), fs::read(checkout.path(&name)).unwrap())
    });
    assert_eq!(unzip(&checkout, "submission.zip"), expected.collect());
}

#[test]
fn an_earlier_zip_is_backed_up_only_if_it_differs() {
    let checkout = course();
    checkout.write("exercises/helpers.rs", "// first");
    submit(&checkout, &["mine.zip"]);
    submit(&checkout, &["mine.zip"]);
    assert!(!checkout.path(".backups").exists());
    checkout.write("exercises/helpers.rs", "// second");
    submit(&checkout, &["mine.zip"]);
    let helpers = |zip| {
        unzip(&checkout, zip)
            .remove("exercises/helpers.rs")
            .unwrap()
    };
    assert_eq!(helpers(".backups/mine.1.zip"), b"// first");
    assert_eq!(helpers("mine.zip"), b"// second");
}

#[test]
fn a_file_that_cannot_be_graded_is_named_and_the_rest_is_packed() {
    let checkout = course();
    fs::remove_file(checkout.path("exercises/02_columns.rs")).unwrap();
    checkout.write("exercises/03_diagonals.rs", "{\\rtf1");
    checkout.write("exercises/01_rows copy.rs", "");
    let said = submit(&checkout, &[]).stdout;
    assert!(said.contains("01_rows copy.rs is left out"), "{said}");
    assert!(said.contains("02_columns.rs is missing"), "{said}");
    assert!(said.contains("03_diagonals.rs is left out"), "{said}");
    assert!(unzip(&checkout, "submission.zip").contains_key("exercises/01_rows.rs"));
}

#[test]
fn an_exercise_is_never_taken_for_the_zip() {
    let checkout = course();
    let before = checkout.read("exercises/01_rows.rs");
    let refusal = submit(&checkout, &["exercises/01_rows.rs"]);
    assert_eq!(refusal.status, 2);
    assert!(
        refusal.stderr.contains("does not end in .zip"),
        "{refusal:#?}"
    );
    assert_eq!(checkout.read("exercises/01_rows.rs"), before);
}
