//! Names, rosters and earlier runs that disagree about a student's work.

use rstest::rstest;

use crate::{Class, count_rooks, factorial};

const OPTIONS: &str = "--assigned 6 --roster roster.csv --late-penalty 50%";
const LOGINS: &str = "login,name\nann,Ann Lee\nbob,Bob Boyd\nlee,Lee Park\n";
const CANVAS: &str = "Student,ID,Section,N-Queens (5),group\nPoints Possible,,,10,\n";
const MOODLE: &str = "Identifier,Full name,Status,Grade,Maximum grade,\
    Last modified (submission),Online text,Last modified (grade)\n";

/// Each of the `right` folders has a right answer, and each of the `wrong` a wrong one.
fn graded(roster: &str, right: &[&str], wrong: &[&str]) -> Class {
    let class = Class::new();
    class.0.write("roster.csv", roster);
    for (folders, answer) in [(right, factorial()), (wrong, count_rooks("0"))] {
        for folder in folders {
            class.hand_in(&format!("{folder}/06_count_rooks.rs"), &answer);
        }
    }
    class.grade(OPTIONS);
    class
}

#[rstest]
#[case::a_surname(LOGINS, &["hw1_ann_lee"], "ann=held bob=held hw1_ann_lee=1 lee=held")]
#[case::a_pair(LOGINS, &["ann_bob", "lee"], "ann=held ann_bob=1 bob=held lee=1")]
#[case::an_attempt("id\n1\n2\n", &["1", "attempt-2"], "1=1 2=held attempt-2=1")]
#[case::misfiled(LOGINS, &["ann/bob", "lee"], "ann=held bob=held lee=1")]
#[case::one_of_two_teams("id,team\na,C++\nb,C#\n", &["C++"], "a=1 b=held")]
#[case::both_teams("id,team\na,G 1.12\nb,G 11.2\n", &["G 1.12", "G 11.2"], "a=1 b=1")]
fn a_mark_goes_only_to_a_sure_owner(
    #[case] roster: &str,
    #[case] right: &[&str],
    #[case] marks: &str,
) {
    assert_eq!(graded(roster, right, &[]).marks(), marks);
}

#[rstest]
#[case::an_unread_heading("Project Group", "Red", "Red", "held")]
#[case::another_heading("Tutor", "Red", "Red", "0")]
#[case::an_assignment("Assignment: Group work (Real)", "5", "5", "0")]
#[case::blank("team", "Red", "", "held")]
#[case::another_spelling("team", "Team 1", "01", "held")]
#[case::a_slip("team", "Rocket", "Rockte", "held")]
#[case::another_number("team", "Lab 11", "Lab 12", "0")]
#[case::another_letter("team", "Team A", "Team B", "0")]
fn someone_absent_must_be_in_no_team_that_has_work(
    #[case] heading: &str,
    #[case] anns: &str,
    #[case] bobs: &str,
    #[case] mark: &str,
) {
    let class = graded(
        &format!("id,{heading}\nann,{anns}\nbob,{bobs}\n"),
        &["ann"],
        &[],
    );
    assert_eq!(class.marks(), format!("ann=1 bob={mark}"));
}

#[rstest]
#[case::in_a_folder("late/bob_LATE_12_600_work")]
#[case::renamed("resubmitted")]
#[case::partly_late("bob_LATE_12_600_work")]
fn a_second_submission_holds_the_first(#[case] second: &str) {
    let roster = format!("{CANVAS}Ann,11,,,\nBob,12,,,\n");
    let class = graded(&roster, &["ann_11_500_work", second], &["bob_12_501_work"]);
    assert!(class.marks().starts_with("ann_11=1 bob_12=held"));
}

#[rstest]
#[case::swapped_ids("Ann,12,,,\nBob,11,,,\n", ["ann_11_500_work", "bob_12_501_work"])]
#[case::swapped_teams("Ann,11,,,Red\nBob,12,,,Blue\n", ["red_12_500_work", "blue_11_501_work"])]
fn a_name_and_an_id_must_agree(#[case] rows: &str, #[case] folders: [&str; 2]) {
    let class = graded(&format!("{CANVAS}{rows}"), &folders, &[]);
    assert!(class.marks().split(' ').all(|mark| mark.ends_with("=held")));
}

#[test]
fn a_grade_that_was_entered_by_hand_is_not_replaced() {
    let roster = format!("{CANVAS}Ann,11,,10,\nBob,12,,7,\n");
    let class = graded(&roster, &["ann_11_500_work", "bob_12_501_work"], &[]);
    assert_eq!(class.marks(), "ann_11=1 bob_12=held");
    // Ann's 10 came from here, so it may be replaced in any later run.
    class.decide(&class.suggested_row(1)).decide("ann,6,0.5,,");
    for _ in 0..2 {
        class.grade(OPTIONS);
        assert_eq!(class.marks(), "ann_11=0.5 bob_12=1");
    }
}

#[rstest]
#[case::a_letter(&["A-"], "held")]
#[case::excused_later(&["", "EX"], "held")]
#[case::an_older_export(&["", "7", ""], "held")]
#[case::a_replaced_score_typed_again(&["", "1", "2", "1"], "held")]
#[case::each_upload_in_turn(&["", "1", "2", "3"], "0.4")]
#[case::one_export_twice(&["-", "1", "1", "1"], "0.4")]
fn only_the_latest_upload_or_the_grade_last_seen_is_replaced(
    #[case] cells: &[&str],
    #[case] mark: &str,
) {
    let class = Class::new();
    class.hand_in("ann_11_500_06_count_rooks.rs", factorial());
    // The runs give 1, 2, 3 and 4 of Canvas's 10 points.
    for (run, cell) in cells.iter().enumerate() {
        let rows = format!("student,exercise,score\nann,total,0.{}\n", run + 1);
        class.0.write("out/overrides.csv", rows);
        class
            .0
            .write("roster.csv", format!("{CANVAS}Ann,11,,{cell},\n"));
        class.grade(OPTIONS);
    }
    assert_eq!(class.marks(), format!("ann_11={mark}"));
}

#[test]
fn moodles_gradebook_shows_a_grade_that_was_entered_by_hand() {
    let roster = "ID number,Assignment: N-Queens 2 (Real),Assignment: N-Queens (Real)\n\
                  ann,5.00,-\nbob,-,7.00\n";
    assert_eq!(
        graded(roster, &["ann", "bob"], &[]).marks(),
        "ann=1 bob=held"
    );
}

#[test]
fn an_older_download_lowers_no_mark() {
    let class = graded("id\nann\n", &["ann"], &[]);
    class.hand_in("ann/06_count_rooks.rs", count_rooks("0"));
    for _ in 0..2 {
        class.grade(OPTIONS);
        assert_eq!(class.marks(), "ann=held");
    }
}

#[test]
fn the_worksheet_must_be_about_this_download() {
    let roster = format!(
        "{MOODLE}Participant 1,A,Submitted,,10,1 May 2026,,-\n\
         Participant 2,B,No submission,,10,-,,-\n\
         Participant 3,C,Submitted,,10,1 May 2026,fn count_rooks,-\n"
    );
    let folders = ["A_1_assignsubmission_file", "B_2_assignsubmission_file"];
    let class = graded(&roster, &folders, &[]);
    assert_eq!(class.marks(), "A_1=1 B_2=held C_3=held");
    class
        .0
        .write("roster.csv", roster.replace("1 May", "2 May"));
    for _ in 0..2 {
        class.grade(OPTIONS).assert_says(0, "online text");
        assert_eq!(class.marks(), "A_1=held B_2=held C_3=held");
    }
}

#[test]
fn new_files_need_a_new_date_if_lateness_costs_points() {
    let roster = format!("{MOODLE}Participant 1,A,Submitted,,10,1 May 2026,,-\n");
    let class = graded(&roster, &[], &["A_1_assignsubmission_file"]);
    class.hand_in("A_1_assignsubmission_file/06_count_rooks.rs", factorial());
    class.grade("--assigned 6 --roster roster.csv");
    assert_eq!(class.marks(), "A_1=1");
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "A_1=held");
    class.0.edit("roster.csv", "1 May", "2 May");
    class.grade(OPTIONS);
    assert_eq!(class.marks(), "A_1=1");
    class.0.write("out/fix.rs", factorial() + "// Corrected");
    class.decide("A_1,6,,./fix.rs,").grade(OPTIONS);
    assert_eq!(class.marks(), "A_1=1");
}

#[test]
fn work_that_was_put_in_by_hand_may_be_late() {
    let roster = format!("{CANVAS}Ann,11,,,\nBob,12,,,\n");
    let class = graded(&roster, &["ann_11_500_work", "bob"], &[]);
    assert_eq!(class.marks(), "ann_11=1 bob=held");
    class.grade("--assigned 6 --roster roster.csv");
    assert_eq!(class.marks(), "ann_11=1 bob=1");
}

#[rstest]
fn a_score_is_held_once_an_unread_file_is_replaced(#[values("work.7z", "work.zip")] name: &str) {
    let class = Class::new();
    class
        .hand_in(&format!("a/{name}"), "one")
        .grade("--assigned 6");
    class.decide("a,6,0.5,,").grade("--assigned 6");
    assert_eq!(class.marks(), "a=0.5");
    class
        .hand_in(&format!("a/{name}"), "two")
        .grade("--assigned 6");
    assert_eq!(class.marks(), "a=held");
}

#[test]
fn backups_and_placeholders_are_signs_of_work() {
    let class = Class::new();
    let stub = class.0.read("exercises/06_count_rooks.rs");
    class.hand_in("a/06_count_rooks.rs", &stub);
    class.hand_in("a/.backups/06_count_rooks.rs", factorial());
    class.hand_in("b/06_count_rooks.rs", &stub);
    class.hand_in("b/new/.06_count_rooks.rs.icloud", "bplist00\0");
    class.hand_in(
        "c/06_count_rooks.rs",
        "version https://git-lfs.github.com/spec/v1",
    );
    class.grade("--assigned 6");
    assert_eq!(class.marks(), "a=held b=held c=held");
}

#[test]
fn a_suggested_row_costs_no_other_exercise_its_points() {
    let class = Class::new();
    class.hand_in("a/exercises/01_rows.rs", class.solution("01_rows"));
    class.hand_in("a/exercises/06_count_rooks.rs", count_rooks("0"));
    class.hand_in("a/v2/01_rows.rs", class.0.read("exercises/01_rows.rs"));
    class.hand_in("a/v2/06_count_rooks.rs", factorial());
    class.grade("--assigned 1,6");
    class
        .decide(&class.suggested_row(0))
        .grade("--assigned 1,6");
    assert_eq!(class.marks(), "a=2");
}
