//! Each row of `overrides.csv` is applied, or else refused.

use rstest::rstest;
use serde_json::json;

use crate::{Class, factorial};

const OPTIONS: &str = "--assigned 6 --roster roster.csv";

/// Two namesakes with right answers, and a team with an empty file.
fn class(rows: &str) -> Class {
    let class = Class::new();
    let roster = "id,name,login,email,team\n11,Student A,first,a@example.edu,\n\
                  12,Student A,second,b@example.edu,\n13,,third,,Red\n14,,fourth,,Red\n";
    class.0.write("roster.csv", roster);
    class.hand_in("11/06_count_rooks.rs", factorial());
    class.hand_in("12/06_count_rooks.rs", factorial());
    class.hand_in("red/06_count_rooks.rs", "");
    class.hand_in("red/answer.txt", factorial());
    let text = format!("student,exercise,score,file,reason\n{rows}");
    class.0.write("out/overrides.csv", text);
    class
}

#[test]
fn any_id_names_a_student_and_the_page_shows_the_score_that_was_set() {
    let class =
        class("First,6,0,,copied\nb@example.edu,6,0.5,,\nthird,6,,answer.txt,\n14.0,,0.25,,");
    assert!(class.grade(OPTIONS).stdout.contains("Applied 4 overrides."));
    assert_eq!(class.each("/score"), json!([0.0, 0.5, 1.0, 0.25]));
    let page = class.result("feedback/11.html");
    assert!(page.contains("badge failed") && !page.contains("badge passed"));
    assert!(page.contains("set by the instructor · 0 of 1"));
    assert!(page.contains("to 0, in the place of 1: copied"));
    assert!(class.result("feedback/12.html").contains("badge partly"));
}

#[rstest]
#[case::no_number("11,6,lots,,", "line 2: `lots` is no score")]
#[case::a_sign("11,6,+0.5,,", "go under adjust")]
#[case::too_many("11,,75,,", "from 0 to 1")]
#[case::twice("11,6,1,,\nfirst,count_rooks,0,,", "line 3: first has two scores")]
#[case::a_slip(
    "secnod,6,1,,",
    "line 2: no student here is `secnod`. Did you mean `second`?"
)]
#[case::namesakes("Student A,6,1,,", "could be any of 11, 12")]
#[case::a_score_for_a_mistake("mistake:panic,6,1,,", "takes only a comment")]
#[case::a_score_for_a_group("group:1a2b3c4d,6,1,,", "only an exercise and a comment")]
#[case::no_such_file("11,6,,other.rs,", "no such file counts")]
#[case::a_penalty_as_the_reason("11,,,,-0.5", "a comment in words")]
#[case::an_open_quote("11,6,1,,\"good\n12,6,0,,", "closing quote")]
#[case::two_stray_quotes("11,6,1,,\"good\n12,6,0,,bad\"", "holds the row `12,6,0,,bad`")]
#[case::no_such_correction("11,6,,./fix.rs,", "there is no file ./fix.rs")]
#[case::no_such_submission("11,submission,,blue,", "`blue`, which is no submission")]
#[case::not_assigned("11,7,,06_count_rooks.rs,", "not an assigned exercise")]
fn a_bad_override_is_refused(#[case] rows: &str, #[case] words: &str) {
    class(rows).refuses(OPTIONS, words);
}

#[rstest]
#[case::a_misspelt_heading("penalty", "-0.5", "11=held")]
#[case::a_column_of_their_own("marker", "AB", "11=1")]
#[case::a_bonus_past_the_maximum("adjust", "+0.5", "11=held")]
fn points_are_never_passed_over(#[case] heading: &str, #[case] cell: &str, #[case] mark: &str) {
    let class = class("");
    let text = format!("student,exercise,score,reason,{heading}\n11,,1,late,{cell}\n");
    class.0.write("out/overrides.csv", text);
    class.grade(OPTIONS);
    assert!(class.marks().starts_with(&format!("{mark} 12=1")));
}

#[test]
fn a_teams_total_does_not_replace_a_members_score() {
    let class = class("Red,total,1,,\nthird,6,0,,");
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "11=1 12=1 13=held 14=1");
}

#[test]
fn a_members_own_total_is_final() {
    let class = class("");
    let rows = "student,exercise,score,adjust\nRed,,0.25,\nRed,,,+0.5\nthird,total,0,\n";
    class.0.write("out/overrides.csv", rows);
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "11=1 12=1 13=0 14=0.75");
}

#[test]
fn overrides_are_not_lost_or_carried_to_another_assignment() {
    let class = class("11,total,0,,");
    class.grade(OPTIONS);
    class.refuses("--assigned 1 --roster roster.csv", "for other exercises");
    assert!(!class.0.path("out/canvas.csv").exists());
    std::fs::remove_file(class.0.path("out/overrides.csv")).unwrap();
    class.refuses(OPTIONS, "Restore it");
}

#[test]
fn an_adjustment_beyond_the_maximum_is_refused() {
    let class = class("");
    class.0.write(
        "out/overrides.csv",
        "student,exercise,score,adjust\n11,,,-10\n",
    );
    class.refuses(OPTIONS, "`-10` is no adjustment");
}

#[test]
fn a_row_above_the_headings_is_refused_and_a_column_of_notes_is_not() {
    let class = class("");
    let headings = "student,exercise,score,notes";
    class
        .0
        .write("out/overrides.csv", format!("11,6,0\n{headings}\n"));
    class.refuses(OPTIONS, "its first line must be");
    class.0.write(
        "out/overrides.csv",
        format!("{headings}\n11,6,0,met on day 3\n"),
    );
    class.grade(OPTIONS);
    assert_eq!(class.each("/score")[0], 0.0);
}

#[test]
fn a_members_own_score_outranks_the_teams() {
    let class = class("third,6,0.25,,\nRED,6,0.75,,\nmistake:no-such,,,,Hello");
    class
        .grade(OPTIONS)
        .assert_says(0, "nobody gets the comment on line 4");
    assert_eq!(class.each("/score"), json!([1.0, 1.0, 0.25, 0.75]));
}

#[test]
fn a_score_is_held_once_the_helpers_that_it_rested_on_change() {
    let class = class("11,6,0.5,,\n12,6,0.5,,\nRed,none,,*.txt,");
    class.hand_in(
        "11/06_count_rooks.rs",
        crate::count_rooks("crate::helpers::ONE"),
    );
    for helpers in ["", "pub const ONE: u64 = 1;"] {
        class.hand_in("11/helpers.rs", helpers);
        class.hand_in("12/helpers.rs", helpers);
        class.grade(OPTIONS);
    }
    assert_eq!(class.each("/held"), json!([true, false, false, false]));
}

#[test]
fn the_row_on_the_class_page_comments_to_a_whole_group() {
    let class = class("");
    class.grade(OPTIONS);
    let page = class.result("index.html");
    let row = &page[page.find("group:").unwrap()..];
    let row = &row[..row.find('<').unwrap()];
    class
        .decide(&format!("{row}\ngroup:0,6,,,Hello"))
        .grade(OPTIONS)
        .assert_says(0, "nobody gets the comment");
    assert_eq!(
        class.each("/exercises/0/comments"),
        json!([["your comment"], ["your comment"], [], []])
    );
}

#[rstest]
fn a_file_that_would_be_passed_over_holds_everyone(
    #[values("overrides.xlsx", "Overrides (1).csv", "mail/11/fix.rs")] path: &str,
) {
    let class = class("");
    class.0.write(&format!("out/{path}"), "text");
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "11=held 12=held 13=held 14=held");
}

#[test]
fn an_adjustment_that_is_written_twice_is_held() {
    let class = class("");
    let rows = "student,exercise,score,adjust,reason\n\
        12,,,-0.1,style\n12,,,-0.1,style\n11,,,-0.1,style\n11,,,-0.1,names\n";
    class.0.write("out/overrides.csv", rows);
    class.grade(OPTIONS);
    assert!(class.marks().starts_with("11=0.8 12=held"));
}

#[test]
fn backups_and_comments_that_resemble_rows_are_not_refused() {
    let class = class("11,,,,good\n12,,,,good\n11,6,,,\"See\nfirst, second, third\n(0,1),(1,3)\"");
    for path in ["overrides.csv~", "~$overrides.csv", "mail/.DS_Store"] {
        class.0.write(&format!("out/{path}"), "text");
    }
    class.grade(OPTIONS);
    assert!(class.marks().starts_with("11=1 12=1"));
}
