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
    let parsed = parse_name(name, &[]);
    let found = parsed.as_ref().map(
        |ParsedName {
             sender,
             upload,
             rest,
         }| { (&*sender.person.id, sender.is_late, *upload, &**rest) },
    );
    assert_eq!(found, expected);
}

#[rstest]
#[case(&["12"], "12")]
#[case(&["345"], "345")]
fn a_roster_says_which_number_is_the_users(#[case] users: &[&str], #[case] expected: &str) {
    for name in ["a_12_345_10_more.rs", "a_12_345_2026_work.zip"] {
        assert_eq!(
            parse_name(name, users).unwrap().sender.person.canvas_id,
            expected
        );
    }
}

#[rstest]
#[case::thousands("Queens (7)", "1,000.00", "Queens (7)", "500")]
#[case::thousands_in_german("Queens (7)", "1.000,00", "Queens (7)", "500")]
#[case::a_title_that_the_importer_drops("Final Grade (7)", "5", "Final-Grade (7)", "2.5")]
fn the_import_fills_in_the_exports_column(
    #[case] heading: &str,
    #[case] points: &str,
    #[case] written: &str,
    #[case] score: &str,
) {
    let table = Table {
        preamble: Vec::new(),
        headings: row(["Student", heading]),
        rows: vec![Row {
            line: 2,
            cells: row(["Points Possible", points]),
        }],
    };
    let export = Export::read(&table, heading).unwrap();
    let half = Score {
        person: &Person::default(),
        row: None,
        points: 1.0,
        max_points: 2.0,
        comment: String::new(),
    };
    let rows = import(Some(&export), heading, 2.0, &[half]).rows;
    assert_eq!([&rows[0][5], &rows[2][5]], [written, score]);
}
