use std::collections::BTreeMap;
use std::fs;

use super::{decide, nearly_right, records, returned, unzip};
use crate::{Class, factorial};

const OPTIONS: &str = "--assigned 6 --roster roster.csv --late-penalty 10%";
const COLUMN: &str = "N-Queens (77)";
/// Each student's id, and the group that Canvas has them in. Its export does not say.
const STUDENTS: [(u32, &str); 7] = [
    (101, "team_1"),
    (102, "team_1"),
    (103, "blue"),
    (104, "blue"),
    (105, "student105"),
    (106, "student106"),
    (107, "student107"),
];

/// One group assignment of 50 points, as `gradebook_importer.rb` and `abstract_assignment.rb`
/// treat it.
#[derive(Default)]
struct Canvas {
    grades: BTreeMap<u32, String>,
    comments: BTreeMap<u32, String>,
}

impl Canvas {
    fn group_of(id: u32) -> impl Iterator<Item = u32> {
        let (_, group) = STUDENTS
            .into_iter()
            .find(|(other, _)| *other == id)
            .unwrap();
        STUDENTS
            .into_iter()
            .filter(move |(_, other)| *other == group)
            .map(|(id, _)| id)
    }

    fn export(&self, class: &Class, with_groups: bool) {
        let heading = if with_groups { "Group" } else { "Notes" };
        let mut text = format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (3),{COLUMN},Current Score,{heading}\
             \n    Points Possible,,,,,5.00,50.00,(read only),\n"
        );
        for (id, group) in STUDENTS {
            let grade = self.grades.get(&id).map_or("", String::as_str);
            text += &format!("\"{id}, Student\",{id},s{id},u{id},One,4,{grade},80,{group}\n");
        }
        class.0.write("roster.csv", text);
    }

    /// Each changed row grades the whole group, and a blank erases. The points stay as they are.
    fn import(&mut self, class: &Class) {
        let before = self.grades.clone();
        for row in records(class, "canvas.csv") {
            let Ok(id) = row["ID"].parse() else { continue };
            if before.get(&id) != Some(&row[COLUMN]) {
                self.grades
                    .extend(Canvas::group_of(id).map(|id| (id, row[COLUMN].clone())));
            }
        }
    }

    /// A file must have the ids of its owner and of an upload of theirs, whose name it takes.
    fn re_upload(&mut self, class: &Class) {
        for (name, bytes) in returned(class, "canvas-feedback.zip") {
            assert!(class.0.path("class").join(&name).exists(), "{name}");
            let rest = STUDENTS
                .iter()
                .find_map(|(_, group)| name.strip_prefix(&format!("{group}_")));
            let id = rest
                .unwrap()
                .split('_')
                .find_map(|word| word.parse().ok())
                .unwrap();
            let bytes = if name.ends_with(".zip") {
                unzip(&bytes)["feedback.html"].clone()
            } else {
                bytes
            };
            let text = String::from_utf8(bytes).unwrap();
            assert_eq!(text.contains("<html"), name.ends_with(".zip"));
            self.comments
                .extend(Canvas::group_of(id).map(|id| (id, text.clone())));
        }
    }

    fn column(&self) -> [&str; 7] {
        STUDENTS.map(|(id, _)| self.grades.get(&id).map_or("none", String::as_str))
    }
}

#[test]
fn the_gradebook_ends_as_intended() {
    let class = Class::new();
    let mut canvas = Canvas::default();
    canvas.grades.insert(107, "EX".to_string());
    let mut zip = packing::Zip::default();
    zip.add("exercises/06_count_rooks.rs", factorial().as_bytes())
        .unwrap();
    class.hand_in("team_1_101_9001_work.zip", zip.finish().unwrap());
    class.hand_in("blue_104_9002_06_count_rooks.rs", nearly_right());
    class.hand_in("student105_LATE_105_9003_06_count_rooks.rs", factorial());

    // Nothing says who is in a group, so nobody who seems absent gets a 0.
    canvas.export(&class, false);
    class.grade(OPTIONS).assert_says(0, "may be in a group");
    canvas.import(&class);
    assert_eq!(canvas.column(), ["50", "50", "0", "0", "45", "none", "EX"]);

    decide(
        &class,
        "Blue,6,0.5,,only n = 8 is wrong,\nu106,total,0,,,\nteam_1,,,,Tidy <b>work</b>,\n\
         mistake:wrong-answer,6,,,See the lesson again,\n",
    );
    canvas.export(&class, true);
    class.grade(OPTIONS).assert_says(0, "the grade EX");
    canvas.import(&class);
    canvas.re_upload(&class);
    assert_eq!(canvas.column(), ["50", "50", "25", "25", "45", "0", "EX"]);
    assert!(canvas.comments[&102].contains("Tidy &lt;b&gt;work"));
    assert!(canvas.comments[&103].contains("See the lesson again"));
    assert!(!canvas.comments[&105].contains("See the lesson again"));
    assert!(canvas.comments[&105].contains("by -0.1: handed in late"));

    // The score that was set is about the old file, so it waits until its row is gone.
    fs::remove_file(class.0.path("class/blue_104_9002_06_count_rooks.rs")).unwrap();
    class.hand_in("blue_LATE_104_9004_06_count_rooks-1.rs", factorial());
    for _ in 0..2 {
        class
            .grade(OPTIONS)
            .assert_says(0, "handed in again since line 2");
        assert!(
            records(&class, "canvas.csv")
                .iter()
                .all(|row| row["ID"] != "103")
        );
    }
    decide(&class, "u106,total,0,,,\nu105,,,,had an extension,+10%\n");
    canvas.export(&class, true);
    class.grade(OPTIONS);
    canvas.import(&class);
    assert_eq!(canvas.column(), ["50", "50", "45", "45", "50", "0", "EX"]);

    // One member's penalty would become the whole group's.
    decide(&class, "u101,,,,did none of it,-50%\n");
    class.grade(OPTIONS).assert_says(0, "enter these by hand");
    canvas.import(&class);
    assert_eq!(canvas.column()[..2], ["50", "50"]);
}

#[test]
fn a_reason_for_one_member_never_reaches_their_group() {
    let class = Class::new();
    Canvas::default().export(&class, false);
    // A group that is graded one by one shares an upload number. Another is graded as a whole.
    for name in [
        "103student_103_9002",
        "104student_104_9002",
        "team_1_101_9001",
        "105student_105_9003",
    ] {
        class.hand_in(&format!("{name}_06_count_rooks.rs"), factorial());
    }
    class.grade(OPTIONS);
    assert_eq!(returned(&class, "canvas-feedback.zip").len(), 3);

    decide(&class, "u103,,0.5,,was ill,\nu101,,,,was ill,\n");
    class.grade(OPTIONS).assert_says(0, "leaves out");
    let names: Vec<_> = returned(&class, "canvas-feedback.zip")
        .into_keys()
        .collect();
    assert_eq!(names, ["105student_105_9003_06_count_rooks.rs"]);
    assert!(
        class
            .marks()
            .contains("103student_103=0.5 104student_104=1")
    );
}

#[test]
fn anonymous_work_gives_nobody_a_zero() {
    let class = Class::new();
    Canvas::default().export(&class, false);
    class.hand_in("anon_x7Yq2_9001_06_count_rooks.rs", factorial());
    class
        .grade(OPTIONS)
        .assert_says(0, "Canvas hides whose work this is");
    assert_eq!(
        records(&class, "canvas.csv").len(),
        1,
        "only Points Possible"
    );
}
