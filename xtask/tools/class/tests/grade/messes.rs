//! Classes whose true marks are known, under random messes. Every uploaded mark must be the true
//! one, and with no mess every mark must be uploaded.

use std::collections::BTreeMap;
use std::fs;

use oracle::Random;
use testkit::{Finished, files_under};

use crate::Class;

const CLASSES: u64 = 32;
const STUDENTS: usize = 8;
const EXERCISES: [&str; 2] = ["01_rows", "02_columns"];
const PENALTY: f64 = 0.25;
const OPTIONS: &str = "--assigned 1,2 --roster roster.csv --late-penalty 0.25";
const DATE: &str = "5 October 2026, 14:03";

#[derive(Clone, Copy, Debug, PartialEq)]
enum System {
    Clones,
    Canvas,
    Moodle,
    GermanMoodle,
}

#[derive(Clone, Default)]
struct Student {
    number: usize,
    /// Each path and its text.
    files: Vec<(String, String)>,
    /// `None` while they have an extension, and so no mark at all.
    true_mark: Option<f64>,
    is_late: bool,
    is_zipped: bool,
    is_under_an_unknown_name: bool,
    has_a_second_clone: bool,
}

struct Generator<'a> {
    class: &'a Class,
    random: Random,
    system: System,
    is_messy: bool,
}

impl Generator<'_> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())]
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.random.below(chances) == 0
    }

    fn mess(&mut self, chances: usize) -> bool {
        self.is_messy && self.one_in(chances)
    }

    /// An answer that is worth 1 or 0.5, or else the stub. There are few, so few are compiled.
    fn answer(&self, id: &str, worth: f64) -> String {
        match worth {
            1.0 => self.class.solution(id),
            0.5 => self
                .class
                .solution(id)
                .replace("(0..board.size()).any", "(1..board.size()).any"),
            _ => self.class.0.read(&format!("exercises/{id}.rs")),
        }
    }

    fn student(&mut self, number: usize) -> Student {
        let mut student = Student {
            number,
            ..Student::default()
        };
        if number > 0 && self.one_in(5) {
            let is_moodle = matches!(self.system, System::Moodle | System::GermanMoodle);
            student.true_mark = (!(is_moodle && self.mess(2))).then_some(0.0);
            return student;
        }
        let worths = EXERCISES.map(|_| self.pick(&[1.0, 1.0, 0.5, 0.0]));
        for (id, worth) in EXERCISES.into_iter().zip(worths) {
            student.files.extend(self.files(id, worth));
        }
        if self.mess(12) {
            let both = self.answer(EXERCISES[0], worths[0]) + &self.answer(EXERCISES[1], worths[1]);
            student.files = vec![("all.rs".to_string(), both)];
        }
        student.is_late = self.system != System::Clones && self.one_in(4);
        let penalty = if student.is_late { PENALTY } else { 0.0 };
        student.true_mark = Some((worths.iter().sum::<f64>() - penalty).max(0.0));
        student.is_zipped = self.one_in(2);
        student.is_under_an_unknown_name = self.mess(16);
        student.has_a_second_clone = self.system == System::Clones && self.mess(8);
        student
    }

    /// One answer, perhaps renamed or in another format, and perhaps beside an older copy.
    fn files(&mut self, id: &str, worth: f64) -> Vec<(String, String)> {
        let (mut name, mut text) = (format!("{id}.rs"), self.answer(id, worth));
        if self.mess(3) {
            let form = self.pick(&["ID (1).rs.txt", "final ID.RS", "exN.rs", "hwN.rs", "ID.txt"]);
            name = form.replace("ID", id).replace('N', &id[1..2]);
            text = text.replace('\n', self.pick(&["\n", "\r\n"]));
        } else if self.mess(5) {
            let formats = [
                ("pdf", "%PDF"),
                ("docx", "PK\0"),
                ("rs", "{\\rtf1 "),
                ("html", "<p>"),
            ];
            let (ending, start) = self.pick(&formats);
            // As in a real document, the code cannot be read.
            (name, text) = (
                format!("{id}.{ending}"),
                start.to_string() + &text.replace(' ', "~"),
            );
        }
        let mut files = vec![(name, text)];
        if self.mess(3) {
            let older = self.pick(&[0.0, worth.min(0.5)]);
            let text = self.answer(id, older).replace("todo!(\"", "todo!(\"once, ");
            let folder = self.pick(&["exercises", "old"]);
            files.push((format!("{folder}/{id}.rs"), text));
        }
        files
    }

    fn write_roster(&self, students: &[Student]) {
        let headings = match self.system {
            System::Clones => "login",
            System::Canvas => "Student,ID,SIS Login ID,Section,N-Queens (7)\nPoints Possible,,,,20",
            System::Moodle => {
                "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,\
                 Last modified (submission),Last modified (grade)"
            }
            System::GermanMoodle => "ID,Vollständiger Name,Status,Bewertung,Bestwertung,A,B,C",
        };
        let mut text = format!("{headings}\n");
        for student in students {
            let (id, login) = (student.id(), student.login());
            let statuses = if self.system == System::Moodle {
                [
                    "No submission",
                    "Extension granted until",
                    "Submitted",
                    "2 days late",
                ]
            } else {
                [
                    "Keine Abgabe",
                    "Verlängerung bis",
                    "Abgegeben",
                    "2 Tage zu spät",
                ]
            };
            let (status, date) = match (student.files.is_empty(), student.true_mark) {
                (true, None) => (format!("{} - {}: {DATE}", statuses[0], statuses[1]), "-"),
                (true, _) => (statuses[0].to_string(), "-"),
                _ if student.is_late => (format!("{} - {}", statuses[2], statuses[3]), DATE),
                _ => (statuses[2].to_string(), DATE),
            };
            text += &match self.system {
                System::Clones => format!("{login}\n"),
                System::Canvas => format!("{login},{id},{login},One,\n"),
                _ => format!("Participant {id},{login},\"{status}\",,20,Yes,\"{date}\",-\n"),
            };
        }
        self.class.0.write("roster.csv", text);
    }

    fn write_download(&self, students: &[Student]) {
        clear(self.class, "class");
        for student in students.iter().filter(|student| !student.files.is_empty()) {
            let (id, login) = (student.id(), student.login());
            let late = if student.is_late { "LATE_" } else { "" };
            let prefix = match (self.system, student.is_under_an_unknown_name) {
                (System::Clones, true) => format!("queens-nick{id}/"),
                (System::Clones, false) if student.has_a_second_clone => {
                    let stub = self.answer(EXERCISES[0], 0.0);
                    self.class
                        .hand_in(&format!("queens-{login}/01_rows.rs"), stub);
                    format!("queens-{login}-1/")
                }
                (System::Clones, false) => format!("queens-{login}/"),
                (System::Canvas, true) => format!("{late}anon_x{id}_9{id}_"),
                (System::Canvas, false) => format!("{login}_{late}{id}_9{id}_"),
                // A team's number is some other participant's.
                (_, true) => format!("Team {id}_{}_assignsubmission_file/", id + 1),
                (_, false) => format!("{login}_{id}_assignsubmission_file/"),
            };
            if student.is_zipped || self.system == System::Canvas {
                let mut zip = packing::Zip::default();
                for (path, text) in &student.files {
                    zip.add(&path.replace('/', "\\"), text.as_bytes()).unwrap();
                }
                zip.add("__MACOSX/._work", b"\0").unwrap();
                self.class
                    .hand_in(&format!("{prefix}work.zip"), zip.finish().unwrap());
            } else {
                for (path, text) in &student.files {
                    self.class.hand_in(&format!("{prefix}{path}"), text);
                }
            }
        }
    }

    /// Grades the class once or more. The last run is the one that is judged.
    fn term(&mut self, students: &[Student]) -> Finished {
        let run = || Finished::of(&mut self.class.command(OPTIONS));
        self.write_roster(students);
        let mut last_download = students.to_vec();
        match self.random.below(3) {
            // A total is set while some of the first student's work has yet to arrive.
            0 if self.is_messy && students[0].true_mark > Some(0.0) => {
                let mut early = students.to_vec();
                early[0].files.clear();
                early[0]
                    .files
                    .push(("01_rows.rs".to_string(), self.answer(EXERCISES[0], 0.0)));
                self.write_download(&early);
                run();
                self.class
                    .decide(&format!("{},total,0.1,,", students[0].login()));
            }
            // The last run gets only the first student's work.
            1 if self.is_messy => {
                self.write_download(students);
                last_download.truncate(1);
            }
            _ => self.write_download(students),
        }
        run();
        self.damage_the_record();
        self.write_download(&last_download);
        Finished::of(&mut self.class.command(OPTIONS))
    }

    fn damage_the_record(&mut self) {
        let verdicts = files_under(&self.class.0.path("out/.store/v3"));
        let verdict = format!(".store/v3/{}", verdicts[self.random.below(verdicts.len())]);
        for name in ["grades.json", ".store/last-run.json", &verdict] {
            let path = self.class.0.path("out").join(name);
            if self.mess(3) {
                let text = fs::read_to_string(&path).unwrap_or_default();
                match self.random.below(3) {
                    0 if name != "grades.json" => {
                        fs::write(path, text.replace("_threat", "_thread"))
                    }
                    1 => fs::write(path, &text.as_bytes()[..text.len() / 2]),
                    _ => fs::remove_file(path),
                }
                .unwrap();
            }
        }
    }

    /// Each uploaded mark out of 2, by the login of the student that it goes to.
    fn uploaded(&self) -> BTreeMap<String, f64> {
        let (name, skipped, login, mark, scale) = match self.system {
            System::Clones => ("canvas.csv", 1, 3, 5, 1.0),
            System::Canvas => ("canvas.csv", 1, 3, 5, 10.0),
            System::Moodle | System::GermanMoodle => ("moodle.csv", 0, 1, 3, 10.0),
        };
        let text = self.class.result(name);
        let rows = csv::Reader::from_reader(text.as_bytes()).into_records();
        let rows = rows.skip(skipped).map(Result::unwrap);
        rows.map(|row| {
            (
                row[login].to_string(),
                row[mark].parse::<f64>().unwrap() / scale,
            )
        })
        .collect()
    }
}

impl Student {
    fn id(&self) -> usize {
        101 + self.number
    }

    fn login(&self) -> String {
        format!("user{}", char::from(b'a' + self.number as u8))
    }
}

fn clear(class: &Class, folder: &str) {
    if class.0.path(folder).exists() {
        fs::remove_dir_all(class.0.path(folder)).unwrap();
    }
}

#[test]
fn every_uploaded_mark_is_the_true_one() {
    let class = Class::new();
    let (mut given, mut held, mut refused) = (0, 0, 0);
    for seed in 0..CLASSES {
        let systems = [
            System::Clones,
            System::Canvas,
            System::Moodle,
            System::GermanMoodle,
        ];
        let (system, is_messy) = (systems[seed as usize % 4], seed >= 4);
        let mut generator = Generator {
            class: &class,
            random: Random::seeded(seed),
            system,
            is_messy,
        };
        let students: Vec<_> = (0..STUDENTS)
            .map(|number| generator.student(number))
            .collect();
        let finished = generator.term(&students);
        let context = format!(
            "seed {seed}, {system:?}\n{}{}",
            finished.stdout, finished.stderr
        );
        if finished.status == 0 {
            let uploaded = generator.uploaded();
            for student in &students {
                let mark = uploaded.get(&student.login()).copied();
                let is_held = mark.is_none() && is_messy;
                assert!(
                    is_held || mark == student.true_mark,
                    "{mark:?} for student {}\n{context}",
                    student.login()
                );
                held += usize::from(is_held);
                given += usize::from(is_messy && !is_held);
            }
        } else {
            assert!(is_messy && finished.status == 2, "{context}");
            refused += 1;
        }
        // Only the verdicts are kept for the next class.
        fs::rename(class.0.path("out/.store/v3"), class.0.path("verdicts")).unwrap();
        clear(&class, "out");
        fs::create_dir_all(class.0.path("out/.store")).unwrap();
        fs::rename(class.0.path("verdicts"), class.0.path("out/.store/v3")).unwrap();
    }
    let counts = format!("{given} given, {held} held, {refused} runs refused");
    println!("{counts}");
    assert!(given > 40 && held > 40 && refused < CLASSES / 4, "{counts}");
}
