//! Rosters in, uploads out.

use rstest::rstest;
use serde_json::json;

use crate::{Class, factorial};

const OPTIONS: &str = "--assigned 6 --roster roster.csv";

/// These folders each hold a right answer.
fn class(folders: &[&str], roster: impl AsRef<[u8]>) -> Class {
    let class = Class::new();
    for folder in folders {
        class.hand_in(&format!("{folder}/06_count_rooks.rs"), factorial());
    }
    class.0.write("roster.csv", roster);
    class
}

#[rstest]
#[case::plain(b"id,name\ns1,Student \xc3\x89\ns2,Student B\n")]
#[case::from_excel(
    b"sep=;\r\nClass list;\r\n;\r\nName;Student ID\r\nStudent \xc9; S1\r\nStudent B;s2\r\n"
)]
#[case::by_email(
    b"First name\tLast name\tE-mail\nStudent\t\xc3\x89\ts1@example.edu\nStudent\tB\ts2\n"
)]
fn a_roster_adds_those_who_handed_in_nothing(#[case] roster: &[u8]) {
    let class = class(&["s1"], roster);
    class.grade(OPTIONS);
    assert_eq!(class.each("/id"), json!(["s1", "s2"]));
    assert_eq!(class.each("/name"), json!(["Student É", "Student B"]));
    assert_eq!(class.each("/score"), json!([1.0, 0.0]));
    assert_eq!(class.each("/submitted"), json!([true, false]));
}

#[test]
fn clones_names_and_teams_are_paired_and_namesakes_are_not() {
    let roster = "id,name,github,team\n1,,a-b,\n2,\"C, Student\",,\n3,,,Red\n4,,,Red\n\
                  5,Student D,,\n6,Student D,,\n";
    let class = class(&["hw-a-b", "red", "student-c", "student-d"], roster);
    class.grade(OPTIONS);
    let ids = json!(["3", "4", "5", "6", "hw-a-b", "student-c", "student-d"]);
    assert_eq!(class.each("/id"), ids);
    assert_eq!(
        class.each("/student_number"),
        json!(["3", "4", "5", "6", "1", "2", ""])
    );
    assert_eq!(
        class.each("/score"),
        json!([1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0])
    );
    let held = json!([false, false, true, true, false, false, true]);
    assert_eq!(class.each("/held"), held);
}

#[rstest]
#[case::by_id_and_by_name(["1", "student-a"], ["1", "2", "student-a"], [true, false, true])]
#[case::downloaded_twice(["1", "1 (1)"], ["1", "1 (1)", "2"], [true, true, false])]
#[case::alone_and_in_a_team(["2", "red"], ["1", "2", "2 (2)"], [false, true, true])]
fn two_submissions_for_one_row_are_both_held(
    #[case] folders: [&str; 2],
    #[case] ids: [&str; 3],
    #[case] held: [bool; 3],
) {
    let class = class(
        &folders,
        "id,name,team\n1,Student A,Blue\n2,Student B,Red\n",
    );
    class.grade(OPTIONS).assert_says(0, "fit one student");
    assert_eq!(class.each("/id"), json!(ids));
    assert_eq!(class.each("/held"), json!(held));

    let first_held = held.iter().position(|is_held| *is_held).unwrap();
    class
        .decide(&class.suggested_row(first_held))
        .grade(OPTIONS);
    assert_eq!(class.each("/held"), json!([false, false]));
}

#[test]
fn feedback_for_another_download_is_not_left_to_be_uploaded() {
    let class = class(&["s1"], "");
    class.grade("--assigned 6");
    class.0.write("out/canvas-feedback.zip", "");
    class.grade("--assigned 6");
    assert!(!class.0.path("out/canvas-feedback.zip").exists());
}

#[test]
fn canvas_gets_its_own_ids_back() {
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (3)\n\
                  ,,,,,Manual Posting\n    Points Possible,,,,,5\n\
                  \"A, Student\",11,s1,a,One,4\n\"B, Student\",12,s2,b,One,3\n\
                  \"Student, Test\",99,,0f3a,One,\n";
    let class = class(&["astudent_LATE_11_500_work"], roster);
    class
        .grade(&format!("{OPTIONS} --title Queens"))
        .assert_says(0, "makes a new assignment, `Queens`, of 1 points");
    assert_eq!(
        class.result("canvas.csv"),
        "Student,ID,SIS User ID,SIS Login ID,Section,Queens\nPoints Possible,,,,,1\n\
         \"A, Student\",11,s1,a,,1\n\"B, Student\",12,s2,b,,0\n"
    );
    assert_eq!(class.each("/id"), json!(["astudent_11", "bstudent_12"]));
    assert_eq!(class.each("/late"), json!([true, false]));
}

#[rstest]
#[case::ids_as_decimals("Student,ID,Section\nPoints Possible,,\nA,11.0,One\n")]
#[case::another_order(
    "Section,Student,ID\n,  Points Possible,\nOne,A,11\nOne,\"Student, Test\",9\n"
)]
fn canvas_is_read_after_a_spreadsheet_has_saved_it(#[case] roster: &str) {
    let class = class(&["x_11_500_work"], roster);
    class.grade(OPTIONS);
    assert_eq!(class.each("/name"), json!(["A"]));
    assert_eq!(class.each("/canvas_id"), json!(["11"]));
    assert_eq!(class.each("/score"), json!([1.0]));
}

#[test]
fn moodles_worksheet_is_filled_in_and_a_teams_number_is_nobodys() {
    let headings =
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments";
    let sheet = format!(
        "{headings}\nParticipant 7,Student A,,\"12,50\",-,kept\n\
         Participant 8,Student B,,\"12,50\",-,\n"
    );
    let folders = [
        "Student A_7_assignsubmission_file",
        "Red_8_assignsubmission_file",
    ];
    let class = class(&folders, sheet);
    class
        .grade(OPTIONS)
        .assert_says(0, "Student B_8: no owner was found for Red_8");
    let uploaded = class.result("moodle.csv");
    let row = "Participant 7,Student A,\"12,5\",\"12,50\",-,kept<br>";
    assert!(
        uploaded.starts_with(&format!("{headings}\n{row}")),
        "{uploaded}"
    );
    assert_eq!(uploaded.lines().count(), 2);

    class.grade("--assigned 6");
    assert!(
        class
            .result("moodle.csv")
            .ends_with("\nParticipant 7,Student A,1,-\n")
    );
}

#[rstest]
#[case::no_headings("s1\ns2\n", "no headings")]
#[case::one_id_twice("id,name\n1,A\n1,B\n", "lines 2 and 3 are both `1`")]
#[case::an_open_quote("id,name\n1,\"A\n2,B\n", "line 2")]
#[case::a_rounded_id("id,name\n1.23457E+11,A\n", "rounded the id")]
#[case::no_points("Student,ID,Section,N-Queens (1)\nA,1,One,\n", "is worth any points")]
#[case::two_columns("Student,ID,Section,N-Queens (1),N-Queens (2)\nA,1,,,\n", "as --title")]
#[case::a_thousand_or_one(
    "Student,ID,Section,N-Queens (1)\nPoints Possible,,,\"1,000\"\n",
    "like 1000"
)]
#[case::a_workbook("PK\u{3}\u{4}\0\0", "save it as CSV")]
fn a_bad_roster_is_refused(#[case] roster: &str, #[case] words: &str) {
    class(&["s1"], roster).refuses(OPTIONS, words);
}

#[test]
fn work_with_no_owner_is_uploaded_only_if_there_is_no_roster() {
    let class = class(&["s1", "stranger"], "id\ns1\n");
    class.grade(OPTIONS).assert_says(0, "in no upload");
    for name in ["canvas.csv", "moodle.csv"] {
        assert!(class.result(name).contains("s1") && !class.result(name).contains("stranger"));
    }
    class.grade("--assigned 6");
    assert!(class.result("canvas.csv").contains("stranger"));
}
