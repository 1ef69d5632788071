//! One folder of results, through a term.

use std::fs;

use rstest::rstest;
use testkit::Finished;

use crate::{Class, count_rooks, factorial};

const OPTIONS: &str = "--assigned 6 --roster roster.csv";

/// `a` is right, `b` is wrong, and `c` has handed in nothing.
fn graded_class() -> Class {
    let class = Class::new();
    class.0.write("roster.csv", "login\na\nb\nc\n");
    class.hand_in("hw-a/06_count_rooks.rs", factorial());
    class.hand_in("hw-b/06_count_rooks.rs", count_rooks("0"));
    class.grade(OPTIONS);
    class
}

#[test]
fn the_last_run_is_repeated_and_each_difference_is_listed() {
    let class = Class::new();
    class
        .repeat("")
        .assert_refused("no record of a run to repeat");
    class.hand_in("a_LATE_11_500_06_count_rooks.rs", factorial());
    class.grade("--assigned 6 --late-penalty 10%");
    assert!(!class.repeat("").stdout.contains("Changed"));
    assert_eq!(class.marks(), "a_11=0.9");

    class
        .repeat("--late-penalty 20%")
        .assert_says(0, "was 10%, and is now 20%");
    let forgotten = class.grade("--assigned 6");
    forgotten.assert_says(0, "--late-penalty was 20%, and is now not given");
    forgotten.assert_says(
        0,
        "was 0.8 of 1, is now 1 of 1, because their late penalty changed",
    );
}

#[test]
fn a_late_penalty_that_cannot_be_applied_is_pointed_out() {
    graded_class()
        .repeat("--late-penalty 10%")
        .assert_says(0, "lateness cannot be read");
}

#[test]
fn one_late_submission_graded_alone_gives_nobody_else_a_zero() {
    let class = graded_class();
    fs::rename(class.0.path("class"), class.0.path("on time")).unwrap();
    class.hand_in("hw-c/06_count_rooks.rs", factorial());
    for options in [OPTIONS, "--assigned 6", OPTIONS] {
        class.grade(options);
    }
    assert_eq!(class.marks(), "a=held b=held hw-c=1");
    class.0.copy_in(&class.0.path("on time"), "class");
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "hw-a=1 hw-b=0 hw-c=1");
}

#[rstest]
#[case::intact(&[])]
#[case::the_store_damaged(&[".store/last-run.json"])]
#[case::the_grades_damaged(&["grades.json"])]
fn a_total_is_held_once_the_missing_file_arrives(#[case] damaged: &[&str]) {
    let class = Class::new();
    class
        .hand_in("a/06_count_rooks.rs", factorial())
        .grade("--assigned 1,6");
    class.decide("a,total,1.5,,for now").grade("--assigned 1,6");
    assert_eq!(class.marks(), "a=1.5");
    class.hand_in("a/01_rows.rs", class.solution("01_rows"));
    for _ in 0..2 {
        for name in damaged {
            class.0.write(&format!("out/{name}"), "{}");
        }
        class
            .grade("--assigned 1,6")
            .assert_says(0, "handed in again since line 2");
    }
    class.0.edit("out/overrides.csv", "for now", "after all");
    class.grade("--assigned 1,6");
    assert_eq!(class.marks(), "a=1.5");
}

#[test]
fn a_folder_that_has_lost_its_record_is_refused() {
    let class = graded_class();
    class
        .0
        .write("out/.store/last-run.json", "")
        .write("out/grades.json", "");
    class.refuses(OPTIONS, "nothing shows what was graded before");
}

#[test]
fn a_correction_is_added_with_one_row_and_is_what_diff_takes() {
    let class = graded_class();
    let mut zip = packing::Zip::default();
    zip.add("exercises/06_count_rooks.rs", factorial().as_bytes())
        .unwrap();
    class
        .0
        .write("out/mail/c.zip", zip.finish().unwrap())
        .write("out/b.rs", factorial());
    class.decide("b,6,,./b.rs,\nc,,,./mail/c.zip,");
    class
        .repeat("")
        .assert_says(0, "is now 1 of 1, because other files count");
    assert_eq!(class.marks(), "c=1 hw-a=1 hw-b=1");

    let mut diff = class.0.command(env!("CARGO_BIN_EXE_queens-class"));
    diff.args("diff 6 --text-only --exercises out --student b".split(' '));
    Finished::of(&mut diff).assert_says(1, "product()");

    class.hand_in("hw-b/06_count_rooks.rs", count_rooks("1"));
    class
        .repeat("")
        .assert_says(0, "handed in again since line 2");
}

#[test]
fn a_correction_is_tied_to_its_contents_and_to_one_student() {
    let class = graded_class();
    class.0.write("out/mail/fix.rs", count_rooks("1"));
    class.decide("b,6,,./mail/fix.rs,first");
    for _ in 0..2 {
        class.grade(OPTIONS);
        assert_eq!(class.marks(), "c=0 hw-a=1 hw-b=0");
    }
    class.0.write("out/mail/fix.rs", factorial());
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "c=0 hw-a=1 hw-b=held");
    class.0.edit("out/overrides.csv", "first", "second");
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "c=0 hw-a=1 hw-b=1");
    class.decide("c,6,,./mail/fix.rs,").grade(OPTIONS);
    assert_eq!(class.marks(), "c=held hw-a=1 hw-b=held");
}

#[rstest]
#[case::beside_it("", "c=0 hw-a=1 hw-b=1")]
#[case::named_as_anothers("a,helpers,,./mail/helpers.rs,", "c=0 hw-a=1 hw-b=0")]
#[case::beside_two("c,6,,./mail/other.rs,", "c=held hw-a=1 hw-b=held")]
fn a_correction_takes_the_helpers_beside_it(#[case] row: &str, #[case] marks: &str) {
    let class = graded_class();
    let answer = count_rooks("crate::helpers::count_rooks(n)");
    class.0.write("out/mail/fix.rs", &answer);
    class.0.write("out/mail/helpers.rs", factorial());
    if row.contains("other.rs") {
        class.0.write("out/mail/other.rs", &answer);
    }
    class
        .decide("b,6,,./mail/fix.rs,")
        .decide(row)
        .grade(OPTIONS);
    assert_eq!(class.marks(), marks);
}

#[test]
fn feedback_opens_with_what_to_mend_and_keeps_a_comments_lines() {
    let class = graded_class();
    class.decide("b,,,,\"first\nsecond\"").grade(OPTIONS);
    let page = class.result("feedback/hw-b.html");
    let (_, after_heading) = page.split_once("</h1>").unwrap();
    assert!(
        after_heading.starts_with(r##"<p class="first">Start with <a href="#06_count_rooks">"##)
    );
    assert!(page.contains("first\nsecond") && page.contains("white-space: pre-line"));
}

#[test]
fn a_total_is_held_once_work_arrives_under_another_name() {
    let class = graded_class();
    class.decide("hw-b,total,0.5,,\nc,total,0,,").grade(OPTIONS);
    for name in ["hw-b-1", "nickname"] {
        class.hand_in(&format!("{name}/06_count_rooks.rs"), factorial());
    }
    class.grade(OPTIONS);
    assert_eq!(
        class.marks(),
        "c=held hw-a=1 hw-b=held hw-b-1=held nickname=1"
    );
}
