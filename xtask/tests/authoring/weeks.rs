//! A course that is handed out in two weeks.

use std::fs;

use rstest::rstest;
use testkit::{Checkout, Finished, files_under, workspace};

use crate::{command, commit_all, xtask};

/// Runs a command in one of the copies inside the instructor's.
#[track_caller]
fn inside(checkout: &Checkout, copy: &str, words: &[&str]) -> Finished {
    Finished::of(
        command(checkout, "")
            .args(words)
            .current_dir(checkout.path(copy)),
    )
}

/// Hands out, and gives the `grade` command that is printed.
#[track_caller]
fn hand_out(checkout: &Checkout, words: &str) -> String {
    let finished = xtask(checkout, &format!("handout template {words}"));
    assert_eq!(finished.status, 0, "{finished:#?}");
    let (_, grade) = finished.stdout.rsplit_once("cargo xtask ").unwrap();
    grade.replace("SUBMISSIONS", "class --no-sandbox")
}

fn do_the_work_and_submit(checkout: &Checkout, part: &str) {
    let course = course::Course::load(checkout.root()).unwrap();
    for exercise in course.select(&[part.to_string()]).unwrap() {
        let name = exercise.file_name();
        let answer = checkout.read(&format!("solutions/{name}")) + "// mine\n";
        checkout.write(&format!("student/exercises/{name}"), answer);
    }
    assert_eq!(
        inside(checkout, "student", &["submit", "../class/a.zip"]).status,
        0
    );
}

#[rstest]
fn no_work_is_lost_and_a_perfect_student_has_full_marks_both_times(
    #[values("zip", "git")] route: &str,
) {
    let checkout = Checkout::fresh();
    let grade = hand_out(&checkout, "threats");
    checkout.copy_in(&checkout.path("template"), "student");
    commit_all(&checkout.path("student"));
    do_the_work_and_submit(&checkout, "threats");
    xtask(&checkout, &grade).assert_says(0, "The mean is 4 of 4");
    xtask(&checkout, "grade class --no-sandbox --out all")
        .assert_says(0, "nobody handed in work on 05_find_rooks");

    let grade = hand_out(&checkout, "solvers --keep threats");
    let template = checkout.path("template");
    let source = if route == "git" {
        commit_all(&template);
        format!("file://{}", template.display())
    } else {
        let mut zip = packing::Zip::default();
        for name in files_under(&template) {
            zip.add(
                &format!("week 2/{name}"),
                &fs::read(template.join(&name)).unwrap(),
            )
            .unwrap();
        }
        checkout.write("week-2.zip", zip.finish().unwrap());
        "../week-2.zip".to_string()
    };
    let updated = inside(&checkout, "student", &["update", &source]);
    updated.assert_says(0, "New: 05_find_rooks, 06_count_rooks");
    assert!(
        checkout
            .read("student/exercises/01_rows.rs")
            .ends_with("// mine\n")
    );
    assert_eq!(
        inside(&checkout, "student", &["check", "threats"]).status,
        0
    );

    do_the_work_and_submit(&checkout, "solvers");
    assert!(grade.contains("--assigned solvers"));
    xtask(&checkout, &grade).assert_says(0, "The mean is 4 of 4");
}

#[test]
fn a_copy_of_the_first_release_is_updated_from_the_new_handout() {
    let checkout = Checkout::fresh();
    let released = workspace().join("xtask/tests/released/samples/handout");
    checkout.copy_in(&released, "student");
    hand_out(&checkout, "all");
    // Whoever tried an exercise in the new handout passes on only its stub.
    checkout.write("template/exercises/02_columns.rs", "someone's answer");
    inside(&checkout, "template", &["update", "--into", "../student"])
        .assert_says(0, "Kept the work in 01_rows.rs");
    let work = "exercises/01_rows.rs";
    assert_eq!(
        fs::read(checkout.path("student").join(work)).unwrap(),
        fs::read(released.join(work)).unwrap()
    );
    assert!(
        checkout
            .read("student/exercises/02_columns.rs")
            .contains("todo!")
    );
}

#[test]
fn only_a_whole_handout_is_taken_and_only_into_a_handout() {
    let checkout = Checkout::fresh();
    hand_out(&checkout, "threats");
    checkout.copy_in(&checkout.path("template"), "student");
    let update = |source| inside(&checkout, "student", &["update", source]);
    update(".").assert_refused("the copy that you are in");
    update("../tests").assert_refused("holds no handout");
    update("..").assert_refused("holds several handouts");
    update("../COURSE.md").assert_refused("cannot be unpacked");
    update("nowhere").assert_refused("does not exist");
    xtask(&checkout, "update template").assert_refused("not a copy that was handed out");
    fs::remove_file(checkout.path("template/tests/01_rows.rs")).unwrap();
    update("../template").assert_refused("tests/01_rows.rs is missing or has been changed");
}
