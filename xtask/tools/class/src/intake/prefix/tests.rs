use rstest::rstest;

use super::*;

#[rstest]
#[case("aa_12_345_01_rows.rs", Some(("aa_12", false, 345, "01_rows.rs")))]
#[case("aa_12_345_10_more.rs", Some(("aa_12", false, 345, "10_more.rs")))]
#[case("a_é_LATE_12_345_my work.zip", Some(("a_é_12", true, 345, "my work.zip")))]
#[case("aa_12_text.html", Some(("aa_12", false, 0, "text.html")))]
#[case("LATE_anon_x7Yq2_345_a.rs", Some(("anon_x7Yq2", true, 345, "a.rs")))]
#[case("team_1_101_9001_01_rows.rs", Some(("team_1_101", false, 9001, "01_rows.rs")))]
#[case("team_1_LATE_101_9001_a.zip", Some(("team_1_101", true, 9001, "a.zip")))]
#[case("aa_1234_5678_20261001_a.zip", Some(("aa_1234", false, 5678, "20261001_a.zip")))]
#[case("student_17.zip", None)]
#[case("student_17_01_rows.rs", None)]
fn canvas_names(#[case] name: &str, #[case] expected: Option<(&str, bool, u64, &str)>) {
    let found = canvas(name, &[]);
    let found = found.as_ref();
    let found = found.map(|it| (&*it.person.id, it.is_late, it.upload, &*it.rest));
    assert_eq!(found, expected);
}

#[rstest]
#[case("Student É_17_assignsubmission_file", "17", "")]
#[case("Student É_17_assignsubmission_file_", "17", "")]
#[case("Student É_17_assignsubmission_file_01_rows.rs", "17", "01_rows.rs")]
#[case("Default group_assignsubmission_file", "", "")]
fn moodle_names(#[case] name: &str, #[case] number: &str, #[case] rest: &str) {
    let found = moodle(name).unwrap();
    assert_eq!((&*found.person.moodle_id, &*found.rest), (number, rest));
}

#[rstest]
#[case(&["12"], "12")]
#[case(&["345"], "345")]
fn a_roster_says_which_number_is_the_users(#[case] users: &[&str], #[case] expected: &str) {
    for name in ["a_12_345_10_more.rs", "a_12_345_2026_work.zip"] {
        assert_eq!(canvas(name, users).unwrap().person.canvas_id, expected);
    }
}
