//! Each kind of download, with the accidents that real ones have.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use course::Source;
use rstest::rstest;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{CourseFile, CourseFiles, Download, Submission};
use crate::lms::Sender;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zip(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn folder(files: Files) -> TempDir {
    let dir = TempDir::with_prefix("class").unwrap();
    for (name, bytes) in files {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    dir
}

const STUB: &str = "/// Look along the row.\npub fn row() { todo!(\"look\") }";
const WORK: &str = "pub fn row() { 1 }";

fn course() -> CourseFiles {
    let file = |name: &str, stub: &str, function: &str| CourseFile {
        name: name.to_string(),
        stub: Source::from_bytes(stub.as_bytes()),
        functions: function.split_whitespace().map(String::from).collect(),
    };
    CourseFiles {
        assigned: vec![file("01_rows.rs", STUB, "row"), file("helpers.rs", "", "")],
        unassigned: vec![file("02_columns.rs", "", "column")],
        given: [("01_rows.rs".to_string(), "the solution".to_string())].into(),
    }
}

#[derive(Debug)]
struct Opened {
    sender: Sender,
    submission: Submission,
}

impl Opened {
    fn rows(&self) -> &str {
        let file = self.submission.files.get("01_rows.rs");
        file.map_or("", |file| file.source.text())
    }

    fn unexplained(&self) -> Vec<&str> {
        self.submission
            .unexplained()
            .map(|file| &*file.path)
            .collect()
    }
}

fn read(path: &Path) -> Vec<Opened> {
    let download = Download::read(path, &course(), &[], &[&path.join("out")]).unwrap();
    let opened = download.uploads.into_iter().map(|upload| Opened {
        submission: upload.open(&course(), &[], &[]),
        sender: upload.sender,
    });
    opened.collect()
}

fn ids_and_rows(class: &[Opened]) -> Vec<(&str, &str)> {
    class
        .iter()
        .map(|student| (&*student.sender.person.id, student.rows()))
        .collect()
}

/// Checks each student's id and exercise 1, from a folder and from a zip of it.
#[track_caller]
fn check(files: Files, expected: &[(&str, &str)]) -> Vec<Opened> {
    let zipped = folder(&[("class.zip", &zip(files))]);
    assert_eq!(
        ids_and_rows(&read(&zipped.path().join("class.zip"))),
        expected
    );
    let class = read(folder(files).path());
    assert_eq!(ids_and_rows(&class), expected);
    class
}

#[track_caller]
fn assert_noted(student: &Opened, words: &str) {
    let notes = &student.submission.notes;
    assert!(notes.iter().any(|note| note.contains(words)), "{notes:?}");
}

/// A file beside the untouched stub either counts, or is known to be no answer, or is unexplained.
#[rstest]
#[case::by_its_function("homework.rs", WORK, "counts")]
#[case::by_its_number("ex1.rs", "anything", "counts")]
#[case::a_pdf("answers.pdf", "%PDF-1.7", "unexplained")]
#[case::a_docx("answers.docx", "PK\u{3}\u{4}\0\0", "unexplained")]
#[case::rtf_under_the_right_name("01_rows (1).rs", "{\\rtf1 pub fn row()}", "unexplained")]
#[case::html_under_the_right_name("01_rows (1).rs", "<pre>pub fn row() {}", "unexplained")]
#[case::typed_text("onlinetext.html", "<p>pub fn row() {}", "unexplained")]
#[case::another_ending("01_rows.txt", WORK, "unexplained")]
#[case::two_exercises("all.rs", "pub fn row() {} pub fn column() {}", "unexplained")]
#[case::a_link_in_the_readme("README.md", "See my repository", "unexplained")]
#[case::a_program_of_their_own("src/main.rs", "fn main() {}", "unexplained")]
#[case::the_wrong_copy_edited("xtask/course/stubs/01_rows.rs", WORK, "unexplained")]
#[case::their_own_solutions("solutions/01_rows.rs", WORK, "unexplained")]
#[case::the_courses_solutions("solutions/01_rows.rs", "the solution", "no answer")]
#[case::a_reworded_stub("01_rows.rs", "// Old.\npub fn row() { todo!(\"old\") }", "no answer")]
#[case::a_blank_file("notes.txt", " \n", "no answer")]
#[case::another_exercise("2.rs", "pub fn column() {}", "no answer")]
#[case::a_withheld_exercise("exercises/09_search.rs", "pub fn search() {}", "no answer")]
#[case::this_exercise_renamed("exercises/01_mine.rs", "fn mine() {}", "unexplained")]
#[case::the_board("exercises/given/src/board/tests.rs", "//! Left out.", "no answer")]
#[case::the_handouts_program("exercises/main.rs", "fn main() {}", "no answer")]
#[case::a_manifest("Cargo.toml", "[workspace]", "no answer")]
fn every_file_is_accounted_for(#[case] path: &str, #[case] text: &str, #[case] expected: &str) {
    let work = zip(&[
        ("exercises/01_rows.rs", STUB.as_bytes()),
        (path, text.as_bytes()),
    ]);
    let student = read(folder(&[("a.zip", &work)]).path()).remove(0);
    let found = match (&student.submission.sent[..], &student.unexplained()[..]) {
        ([], _) => "no answer",
        (_, []) if student.rows() == text => "counts",
        (_, [_]) => "unexplained",
        _ => "lost",
    };
    assert_eq!(found, expected, "{student:#?}");
}

#[test]
fn an_older_handouts_files_are_known_by_its_receipt() {
    let digest = packing::handout::digest(b"old\n");
    let receipt = format!(r#"{{"version": 1, "files": {{"README.md": "{digest}"}}}}"#);
    let files: Files = &[
        ("a/xtask/course/handout.json", receipt.as_bytes()),
        ("a/README.md", b"old\r\n"),
        ("a/COURSE.md", b"with my answers"),
    ];
    assert_eq!(read(folder(files).path())[0].unexplained(), ["COURSE.md"]);
}

#[rstest]
#[case::windows(&["Work\\exercises\\01_ROWS.RS", "Work\\desktop.ini"], b"\xef\xbb\xbfa\r\nb")]
#[case::powershell(&["./01_rows.rs", "Thumbs.db"], b"\xff\xfea\0\r\0\n\0b\0")]
#[case::notepad(&["01_rows.rs.txt"], b"a\r\nb\x1a")]
#[case::macos(&["e\u{301}/01_rows.rs", "__MACOSX/e\u{301}/._01_rows.rs", ".DS_Store"], b"a\rb")]
fn a_zip_reads_alike_from_every_system(#[case] names: &[&str], #[case] bytes: &[u8]) {
    let mut files = vec![(names[0], bytes)];
    files.extend(names[1..].iter().map(|name| (*name, &b"\0\x05"[..])));
    let class = check(
        &[("a.zip", &zip(&files)), ("b.zip", &zip(&[]))],
        &[("a", "a\nb"), ("b", "")],
    );
    assert_eq!(class[0].unexplained(), [""; 0]);
}

#[test]
fn folders_clones_and_zips() {
    let nested = zip(&[("in.zip", &zip(&[("work\\Exercises\\01_ROWS.RS", b"d")]))]);
    let class = check(
        &[
            ("a/01_rows.rs", b"a"),
            ("b/exercises/01_rows.rs", b"b"),
            ("b/solutions/01_rows.rs", b"the solution"),
            ("b/xtask/course/stubs/01_rows.rs", STUB.as_bytes()),
            ("b/target/debug/01_rows.rs", b"built"),
            ("b/.backups/01_rows.1.rs", b"old"),
            ("b/exercises/build.rs", b"script"),
            (
                "c.ZIP",
                &zip(&[("01_rows.rs", b"c"), ("__MACOSX/01_rows.rs", b"\0")]),
            ),
            ("d/submission.zip", &nested),
            ("__MACOSX/a/._01_rows.rs", b"\0"),
        ],
        &[("a", "a"), ("b", "b"), ("c", "c"), ("d", "d")],
    );
    assert!(
        class.iter().all(|student| student.unexplained().is_empty()),
        "{class:#?}"
    );
    assert_eq!(
        class[1].submission.files.keys().collect::<Vec<_>>(),
        ["01_rows.rs"]
    );
    let sha256_of_a = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb";
    assert_eq!(
        class[0].submission.files["01_rows.rs"].sha256.as_deref(),
        Some(sha256_of_a)
    );
}

#[test]
fn canvas() {
    let class = check(
        &[
            ("aa_11_500_01_rows.rs", b"first"),
            ("aa_11_900_01_rows-1.rs", b"second"),
            (
                "bb_LATE_12_600_submission-2.zip",
                &zip(&[("exercises/01_rows.rs", b"b")]),
            ),
            ("cc_13_link.html", b"<a>"),
        ],
        &[("aa_11", "second"), ("bb_12", "b"), ("cc_13", "")],
    );
    assert_noted(&class[0], "Other versions: 01_rows.rs");
    assert_eq!(class[2].unexplained(), ["link.html"]);
    assert_eq!(
        class
            .iter()
            .map(|student| student.sender.is_late)
            .collect::<Vec<_>>(),
        [false, true, false]
    );
    assert_eq!(class[1].sender.person.canvas_id, "12");
}

#[test]
fn dated_names_are_not_taken_for_canvas() {
    let work = zip(&[("01_rows.rs", b"x")]);
    let class = check(
        &[("a_2026_10_5.zip", &work), ("b_2026_10_5.zip", &work)],
        &[("a_2026_10_5", "x"), ("b_2026_10_5", "x")],
    );
    assert_eq!(class[0].sender.person.canvas_id, "");
}

#[test]
fn moodle() {
    let class = check(
        &[
            ("Student A_7_assignsubmission_file/deep/01_rows.rs", b"a"),
            (
                "Student A_7_assignsubmission_onlinetext/onlinetext.html",
                b"<p>",
            ),
            ("Student B_8_assignsubmission_file_01_rows.rs", b"b"),
        ],
        &[("Student A_7", "a"), ("Student B_8", "b")],
    );
    assert_eq!(class[1].sender.person.moodle_id, "8");
}

#[test]
fn gradescope() {
    let metadata = "\
---
submission_1:
  :submitters:
  - :name: Student A
    :sid: '0071'
  - :name: Student B
    :email: b@example.edu
  :created_at: 2026-10-01 17:34:00.861687000 -08:00
  :results: !ruby/hash:Anything
    output: |
      :submitters:
      - :name: Forged
submission_2:
  :submitters: []
submission_3:
  :submitters:
  - :name: Without A Folder
";
    let class = check(
        &[
            (
                "assignment_5_export/submission_metadata.yml",
                metadata.as_bytes(),
            ),
            (
                "assignment_5_export/submission_1/exercises/01_rows.rs",
                b"group",
            ),
            ("assignment_5_export/submission_2/01_rows.rs", b"nobody"),
        ],
        &[
            ("0071", "group"),
            ("Without A Folder", ""),
            ("b@example.edu", "group"),
            ("submission_2", "nobody"),
        ],
    );
    assert_eq!(class[0].sender.person.name, "Student A");
}

#[rstest]
#[case::the_course_folder("exercises/01_rows.rs", "old/01_rows.rs", false)]
#[case::the_exact_name("01_rows.rs", "01_rows (1).rs", false)]
#[case::neither("v1/01_rows.rs", "v2/01_rows.rs", true)]
fn another_version_is_kept_as_a_rival(
    #[case] first: &str,
    #[case] other: &str,
    #[case] is_tied: bool,
) {
    let (first, second) = (format!("a/{first}"), format!("a/{other}"));
    let files: Files = &[
        (&first, b"x\n"),
        (&second, b"y"),
        ("a/z/01_rows-1.rs", b"x\r\n"),
        ("b/01_rows.rs", b"b"),
    ];
    let class = check(files, &[("a", "x\n"), ("b", "b")]);
    let rivals = class[0].submission.rivals["01_rows.rs"].iter();
    let rivals: Vec<_> = rivals.map(|file| (&*file.path, file.ranks_first)).collect();
    assert_eq!(rivals, [(other, is_tied)]);
}

#[rstest]
#[case::one_student(&["exercises/01_rows.rs"], &["x"])]
#[case::one_student_in_a_folder(&["a/exercises/01_rows.rs"], &["a"])]
#[case::a_class_in_a_folder(&["all/a/01_rows.rs", "all/b/01_rows.rs"], &["a", "b"])]
fn the_level_of_a_zip_is_found(#[case] names: &[&str], #[case] ids: &[&str]) {
    let files: Vec<_> = names.iter().map(|name| (*name, &b"work"[..])).collect();
    let download = read(&folder(&[("x.zip", &zip(&files))]).path().join("x.zip"));
    let found = download.iter().map(|student| &*student.sender.person.id);
    assert_eq!(found.collect::<Vec<_>>(), ids);
}

#[test]
fn a_bad_archive_troubles_only_its_owner() {
    let names: Vec<_> = (0..50_001).map(|number| format!("{number}/")).collect();
    let mut crowded = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        crowded
            .add_directory(name, SimpleFileOptions::default())
            .unwrap();
    }
    let nest = |inner: Vec<u8>, _| zip(&[("in.zip", &inner)]);
    let dir = folder(&[
        ("class/a.zip", b"PK\x03\x04 cut short"),
        ("class/b.zip", &zip(&[("01_rows.rs", &vec![b' '; 2 << 20])])),
        ("class/c.zip", &crowded.finish().unwrap().into_inner()),
        (
            "class/d.zip",
            &(0..3).fold(zip(&[("01_rows.rs", b"deep")]), nest),
        ),
        ("class/e.tar.gz", b""),
        ("class/f.zip", &zip(&[("../01_rows.rs", b"f")])),
        ("class/out/index.html", b""),
    ]);
    let class = read(&dir.path().join("class"));
    assert_eq!(
        class.iter().map(Opened::rows).collect::<Vec<_>>(),
        ["", "", "", "", "", "f"]
    );
    let reasons = [
        "damaged",
        "limit of 1 MB",
        "limit of 50000",
        "3 other zips",
        "only zips",
    ];
    for (submission, reason) in class.iter().zip(reasons) {
        assert_noted(submission, reason);
    }
    assert!(!dir.path().join("01_rows.rs").exists());
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let dir = folder(&[
        ("secret/01_rows.rs", b"solution"),
        ("class/a/notes.txt", b""),
    ]);
    let path = |name: &str| dir.path().join(name);
    std::os::unix::fs::symlink(path("secret/01_rows.rs"), path("class/a/01_rows.rs")).unwrap();
    std::os::unix::fs::symlink(path("secret"), path("class/b")).unwrap();
    let class = read(&path("class"));
    assert_eq!(class.iter().map(Opened::rows).collect::<Vec<_>>(), ["", ""]);
    assert_noted(&class[0], "link");
    assert_eq!(class[1].unexplained(), ["b"]);
}

#[test]
fn the_courses_own_folders_are_not_students() {
    let files: Files = &[
        ("exercises/01_rows.rs", b"mine"),
        ("tests/01_rows.rs", b"tests"),
    ];
    let dir = folder(&[("student-1.zip", &zip(files))]);
    let class = read(&dir.path().join("student-1.zip"));
    assert_eq!(ids_and_rows(&class), [("student-1", "mine")]);
}
