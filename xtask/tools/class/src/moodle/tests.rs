use rstest::rstest;

use super::*;

const DATE: &str = "Montag, 5. Oktober 2026, 14:03";

/// Cells are parted by `|`.
fn table(lines: &[&str]) -> Table {
    let cells = |line: &str| {
        line.split('|')
            .map(|cell| cell.replace("DATE", DATE))
            .collect()
    };
    let rows = lines[1..].iter().zip(2..).map(|(text, line)| Row {
        line,
        cells: cells(text),
    });
    Table {
        preamble: Vec::new(),
        headings: cells(lines[0]),
        rows: rows.collect(),
    }
}

#[rstest]
#[case("Student É_17_assignsubmission_file", "17", "")]
#[case("Student É_17_assignsubmission_file_", "17", "")]
#[case("Student É_17_assignsubmission_file_01_rows.rs", "17", "01_rows.rs")]
#[case("Default group_assignsubmission_file", "", "")]
fn names(#[case] name: &str, #[case] number: &str, #[case] rest: &str) {
    let parsed = parse_name(name).unwrap();
    assert_eq!(
        (&*parsed.sender.person.moodle_id, &*parsed.rest),
        (number, rest)
    );
}

/// The expected columns are those of the name, the email, the status and the group.
#[rstest]
#[case::plain("A|a@example.edu|Remis", [Some(1), Some(2), Some(3), None])]
#[case::with_a_number("A|1001|Remis", [Some(1), None, Some(3), None])]
#[case::teams("A|Remis|Rouge", [Some(1), None, Some(2), Some(3)])]
#[case::blind("Remis", [None, None, Some(1), None])]
#[case::two_that_could_be_the_status("A|Informatique|Remis", [Some(1), None, None, None])]
fn columns_are_known_by_their_shape(#[case] middle: &str, #[case] expected: [Option<usize>; 4]) {
    let line = format!("Participant7|{middle}||20,00|Oui|DATE|-|");
    let width = line.split('|').count();
    let table = table(&[&vec!["?"; width].join("|"), &line]);
    let sheet = Worksheet::read(&table, &["Rouge"]).unwrap().unwrap();
    assert_eq!(
        [sheet.name, sheet.email, sheet.status, sheet.group],
        expected
    );
    assert_eq!((sheet.grade, sheet.comments), (width - 6, Some(width - 1)));
}

#[test]
fn a_class_list_is_no_worksheet() {
    let table = table(&["id|name|mail|year|since", "s1|A|a@example.edu|2|DATE"]);
    assert!(Worksheet::read(&table, &[]).unwrap().is_none());
}

#[rstest]
#[case(&["Identifier|Grade|Scale|Last modified (grade)", "Participant 7||Fail\nPass|-"])]
#[case(&["ID|Status|Bewertung|Skala|?|?", "Teilnehmer/in7|Keine Abgabe||Nein\nJa|Ja|-"])]
fn a_scale_is_refused(#[case] lines: &[&str]) {
    let error = Worksheet::read(&table(lines), &[]).unwrap_err();
    assert!(error.to_string().contains("graded on a scale"), "{error}");
}

#[rstest]
#[case(true, "No submission - Assignment is overdue by: 3 days", "-", "")]
#[case(true, "No submission - Extension granted until: DATE", "-", "time")]
#[case(true, "Draft (not submitted)", "DATE", "work draft")]
#[case(
    true,
    "Submitted for grading - Extension granted until: DATE",
    "DATE",
    "work"
)]
#[case(
    true,
    "Submitted for grading - 2 days late - Graded",
    "DATE",
    "work late"
)]
#[case(false, "Keine Abgabe - Abgabe überfällig seit: 3 Tage", "-", "")]
#[case(false, "Keine Abgabe - Verlängerung bis: DATE", "-", "time")]
#[case(false, "Zur Bewertung abgegeben - Bewertet", "DATE", "work")]
#[case(
    false,
    "Zur Bewertung abgegeben – 2 Tage 3 Stunden zu spät",
    "DATE",
    "work late"
)]
fn statuses(
    #[case] is_english: bool,
    #[case] status: &str,
    #[case] submitted_at: &str,
    #[case] expected: &str,
) {
    let headings = if is_english {
        "Identifier|Full name|Status|Grade|Maximum grade|?|?|Last modified (grade)"
    } else {
        "ID|Name|Status|Bewertung|Bestwertung|?|?|?"
    };
    let table = table(&[headings, &format!("P7|A|{status}||10|Ja|{submitted_at}|-")]);
    let standing = Worksheet::read(&table, &[])
        .unwrap()
        .unwrap()
        .standing(&table.rows[0]);
    let facts = [
        (standing.sign_of_work.is_some(), "work"),
        (standing.has_more_time, "time"),
        (standing.is_draft, "draft"),
        (standing.is_late, "late"),
    ];
    let words: Vec<_> = facts
        .iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, word)| *word)
        .collect();
    assert_eq!(words.join(" "), expected);
}

#[test]
fn a_comment_keeps_its_line_breaks() {
    assert!(with_feedback("", "a < b\nand so").contains("a &lt; b<br>and so"));
}
