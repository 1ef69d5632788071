//! The files that users keep.

use std::fs;

use crate::{assert_extends, released_course, sample, xtask};

/// This holds the manifest, settings, tests, drivers and catalogue to their released
/// meaning, and each stored fingerprint to the program that it was made from.
#[test]
fn an_instructors_course_verifies_with_no_update() {
    let checkout = released_course();
    let finished = xtask(&checkout, "verify");
    assert_eq!(finished.status, 0, "{finished:#?}");
    assert!(finished.stdout.contains("4 caught"), "{finished:#?}");

    checkout.edit("solutions/06_count_rooks.rs", "return 1", "return 2");
    assert_eq!(xtask(&checkout, "verify 6").status, 1);
}

#[test]
fn a_released_manifest_still_tells_rooks_from_queens() {
    let checkout = released_course();
    fs::remove_dir_all(checkout.path("solutions")).unwrap();
    let finished = xtask(checkout.fill("06_count_rooks", "n as u64"), "try 6 12");
    assert!(finished.stdout.contains("479001600"), "{finished:#?}");
}

#[test]
fn a_grade_folder_and_a_submission_regrade_to_the_same_results() {
    let checkout = released_course();
    for name in ["class", "graded", "roster.csv"] {
        checkout.copy_in(&sample(name), name);
    }
    checkout.copy_in(&sample("documents/grades.json"), "graded/grades.json");
    let finished = xtask(
        &checkout,
        "grade class --out graded --no-sandbox --roster roster.csv",
    );
    assert_eq!(finished.status, 0, "{finished:#?}");
    let grades = serde_json::from_str(&checkout.read("graded/grades.json")).unwrap();
    assert_extends(&grades, "documents/grades.json");
    for (written, released) in [
        ("graded/grades.csv", "documents/grades.csv"),
        ("graded/canvas.csv", "documents/canvas.csv"),
        ("graded/moodle.csv", "documents/moodle.csv"),
        ("graded/overrides.csv", "graded/overrides.csv"),
    ] {
        let released = fs::read_to_string(sample(released)).unwrap();
        assert_eq!(checkout.read(written), released, "{written}");
    }
}

/// One of its overrides was outdated, and has to stay held until it is reworded.
#[test]
fn a_grade_folder_of_the_second_release_regrades_to_the_same_marks() {
    let checkout = released_course();
    checkout.copy_in(&sample("3ef5f6d"), "");
    let released = checkout.read("graded/canvas.csv");
    let grade = "grade class --out graded --no-sandbox --assigned 6 --roster roster.csv";
    xtask(&checkout, grade).assert_says(0, "since line 3");
    assert_eq!(checkout.read("graded/canvas.csv"), released);

    checkout.edit("graded/overrides.csv", "a fair attempt", "still fair");
    xtask(&checkout, "grade --out graded").assert_says(0, "student-2: was held, is now 1 of");
    xtask(&checkout, "check 6 --exercises graded --student student-4").assert_says(0, "passed");
}

#[test]
fn a_students_handout_is_updated_with_its_work_and_backups() {
    let checkout = released_course();
    checkout.copy_in(&sample("handout"), "student");
    let finished = xtask(&checkout, "handout student");
    assert_eq!(finished.status, 0, "{finished:#?}");
    for kept in [
        ".backups/01_rows.1.rs",
        "exercises/01_rows.rs",
        "exercises/05_find_rooks.rs",
        "exercises/06_count_rooks.rs",
        "exercises/helpers.rs",
    ] {
        let now = fs::read(checkout.path("student").join(kept)).unwrap();
        assert_eq!(now, fs::read(sample("handout").join(kept)).unwrap());
    }
    // A file of the kit that the receipt failed to recognise would have been backed up.
    let backups = fs::read_dir(checkout.path("student/.backups")).unwrap();
    assert_eq!(backups.count(), 1);
}

#[test]
fn a_new_backup_goes_beside_a_released_one() {
    let checkout = released_course();
    checkout.copy_in(&sample("handout/.backups"), ".backups");
    let earlier = checkout.read(".backups/01_rows.1.rs");
    checkout.write("exercises/01_rows.rs", "// newer");
    assert_eq!(xtask(&checkout, "reset 1").status, 0);
    assert_eq!(checkout.read(".backups/01_rows.1.rs"), earlier);
    assert_eq!(checkout.read(".backups/01_rows.2.rs"), "// newer");
}
