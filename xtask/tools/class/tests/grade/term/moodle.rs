use std::collections::BTreeMap;

use serde_json::json;

use super::{decide, nearly_right, records, returned};
use crate::{Class, factorial};

const OPTIONS: &str = "--assigned 6 --roster roster.csv --late-penalty 0.25";
const ON_TIME: &str = "Submitted for grading";
/// Each participant's number, team, team's id and status. A team's id is some participant's too.
const STUDENTS: [(u32, &str, u32, &str); 5] = [
    (1, "Red", 3, ON_TIME),
    (2, "Red", 3, ON_TIME),
    (3, "Blue", 4, "Submitted for grading - 2 days 3 hours late"),
    (4, "Green", 5, ON_TIME),
    (
        5,
        "Grey",
        6,
        "No submission - Assignment is overdue by: 3 days",
    ),
];

/// One team assignment of 20 points, as the plugins `offline` and `file` treat it.
#[derive(Default)]
struct Moodle {
    grades: BTreeMap<u32, f64>,
    comments: BTreeMap<u32, String>,
    files: BTreeMap<u32, String>,
    /// How many imports there have been, and after which each grade was last changed.
    clock: u32,
    modified: BTreeMap<u32, u32>,
}

impl Moodle {
    fn export(&self, class: &Class) {
        let mut writer = csv::Writer::from_path(class.0.path("roster.csv")).unwrap();
        let headings = "Identifier,Full name,Status,Group,Grade,Maximum grade,\
                        Last modified (grade),Feedback comments";
        writer.write_record(headings.split(',')).unwrap();
        for (id, team, _, status) in STUDENTS {
            let grade = self
                .grades
                .get(&id)
                .map_or(String::new(), |grade| format!("{grade:.2}"));
            let modified = self
                .modified
                .get(&id)
                .map_or("-".to_string(), u32::to_string);
            let comment = self.comments.get(&id).map_or("", String::as_str);
            let (identifier, name) = (format!("Participant {id}"), format!("Student {id}"));
            let cells = [
                &identifier,
                &name,
                status,
                team,
                &grade,
                "20.00",
                &modified,
                comment,
            ];
            writer.write_record(cells).unwrap();
        }
    }

    fn import(&mut self, class: &Class, overwrites: bool) {
        self.clock += 1;
        for row in records(class, "moodle.csv") {
            let id = row["Identifier"]["Participant ".len()..].parse().unwrap();
            let seen = row["Last modified (grade)"].parse().unwrap_or(0);
            if !overwrites && self.modified.get(&id).is_some_and(|&time| time > seen) {
                continue;
            }
            if let Ok(grade @ 0.0..=20.0) = row["Grade"].parse() {
                self.grades.insert(id, grade);
            }
            self.comments.insert(id, row["Feedback comments"].clone());
            self.modified.insert(id, self.clock);
        }
    }

    fn upload_files(&mut self, class: &Class) {
        for (name, bytes) in returned(class, "moodle-feedback.zip") {
            let parts: Vec<&str> = name.splitn(5, '_').collect();
            assert_eq!(parts[2..], ["assignsubmission", "file", "feedback.html"]);
            for (id, ..) in STUDENTS
                .iter()
                .filter(|(_, _, team, _)| team.to_string() == parts[1])
            {
                self.files
                    .insert(*id, String::from_utf8(bytes.clone()).unwrap());
            }
        }
    }

    fn column(&self) -> [Option<f64>; 5] {
        STUDENTS.map(|(id, ..)| self.grades.get(&id).copied())
    }
}

#[test]
fn the_gradebook_ends_as_intended() {
    let class = Class::new();
    let mut moodle = Moodle::default();
    moodle.comments.insert(1, "- good start".to_string());
    let hand_in = |team: &str, name: &str, code: String| {
        class.hand_in(
            &format!("{team}_assignsubmission_file/{name}06_count_rooks.rs"),
            code,
        );
    };
    hand_in("Red_3", "", factorial());
    hand_in("Blue_4", "", nearly_right());
    hand_in("Green_5", "v1/", nearly_right());
    hand_in("Green_5", "v2/", factorial());

    moodle.export(&class);
    class
        .grade(OPTIONS)
        .assert_says(0, "To upload a second time, tick");
    assert_eq!(
        class.each("/late"),
        json!([false, false, true, false, false])
    );
    moodle.import(&class, false);
    assert_eq!(
        moodle.column(),
        [Some(20.0), Some(20.0), Some(0.0), None, Some(0.0)]
    );
    assert!(moodle.comments[&1].starts_with("- good start<br>Automatic feedback: 1 of 1"));

    // A resubmission, which the penalty does not swallow.
    hand_in("Blue_4", "", factorial());
    let rows = "Green,6,,v2/06_count_rooks.rs,,\nRed,6,,,a < b is clearer,\n";
    decide(&class, rows);
    class.grade(OPTIONS);
    moodle.import(&class, false);
    assert_eq!(moodle.column()[2], Some(0.0), "as the summary warned");
    moodle.import(&class, true);
    moodle.upload_files(&class);
    assert_eq!(moodle.column(), [20.0, 20.0, 15.0, 20.0, 0.0].map(Some));
    assert!(moodle.comments[&2].contains("a &lt; b is clearer"));
    assert!(moodle.files[&2].contains("N-Queens: Red") && !moodle.files[&2].contains("Student 1"));

    // From a new worksheet, the kit replaces its own comment and keeps the teacher's.
    decide(&class, &format!("{rows}Student 1,,,,no part in it,-50%\n"));
    moodle.export(&class);
    class.grade(OPTIONS).assert_says(0, "leaves out Red");
    moodle.import(&class, false);
    assert_eq!(moodle.column(), [10.0, 20.0, 15.0, 20.0, 0.0].map(Some));
    let comment = &moodle.comments[&1];
    assert!(
        comment.starts_with("- good start<br>Automatic feedback: 0.5 of 1"),
        "{comment}"
    );
    assert_eq!(comment.matches("Automatic feedback").count(), 1);
}

#[test]
fn blind_folders_fit_a_worksheet_that_has_names() {
    let class = Class::new();
    for id in [6, 7] {
        let path = format!("Participant_{id}_assignsubmission_file/06_count_rooks.rs");
        class.hand_in(&path, factorial());
    }
    class.0.write(
        "roster.csv",
        "Identifier,Full name,Status,Grade,Last modified (grade)\n\
         Participant 6,Student D,Submitted for grading,,-\n\
         Participant 7,Student A,Submitted for grading,,-\n\
         Participant 8,Student B,No submission,,-\n\
         Participant 9,Student C,Submitted for grading,,-\n",
    );
    class
        .grade(OPTIONS)
        .assert_says(0, "Student C_9: the roster shows work");
    let grades: Vec<_> = records(&class, "moodle.csv")
        .into_iter()
        .map(|row| row["Grade"].clone())
        .collect();
    assert_eq!(grades, ["1", "1", "0"]);
}
