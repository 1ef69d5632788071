//! Each kind of download, with the accidents that real ones have.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use course::Source;
use rstest::rstest;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Download, Request, Submission, Wanted};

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

fn read(path: &Path) -> Download {
    let wanted = ["01_rows.rs", "helpers.rs"].map(|name| Wanted {
        name: name.to_string(),
        stub: Source::from_bytes(b"stub"),
    });
    let request = Request {
        wanted: &wanted,
        others: &[],
        chosen: &BTreeMap::new(),
        canvas_users: &[],
        except: &path.join("out"),
    };
    super::read(path, &request).unwrap()
}

fn rows(submission: &Submission) -> &str {
    let file = submission.files.get("01_rows.rs");
    file.map_or("", |file| file.source.text())
}

/// Checks each student's id and exercise 1, from a folder and from a zip of it.
#[track_caller]
fn check(files: Files, expected: &[(&str, &str)]) -> Vec<Submission> {
    let zipped = folder(&[("class.zip", &zip(files))]);
    let both = [
        read(folder(files).path()),
        read(&zipped.path().join("class.zip")),
    ];
    for download in &both {
        let found = download.submissions.iter();
        let found: Vec<_> = found.map(|it| (&*it.person.id, rows(it))).collect();
        assert_eq!(found, expected, "{download:#?}");
    }
    both[0].submissions.clone()
}

#[track_caller]
fn assert_noted(submission: &Submission, words: &str) {
    let notes = &submission.notes;
    assert!(notes.iter().any(|note| note.contains(words)), "{notes:?}");
}

#[test]
fn folders_clones_and_zips() {
    let nested = zip(&[("in.zip", &zip(&[("work\\Exercises\\01_ROWS.RS", b"d")]))]);
    let class = check(
        &[
            ("a/01_rows.rs", b"a"),
            ("b/exercises/01_rows.rs", b"b"),
            ("b/solutions/01_rows.rs", b"solution"),
            ("b/tests/01_rows.rs", b"tests"),
            ("b/xtask/course/stubs/01_rows.rs", b"stub"),
            ("b/target/debug/01_rows.rs", b"built"),
            ("b/.backups/01_rows.1.rs", b"old"),
            ("b/build.rs", b"script"),
            (
                "c.ZIP",
                &zip(&[("01_rows.rs", b"c"), ("__MACOSX/01_rows.rs", b"\0")]),
            ),
            ("d/submission.zip", &nested),
            ("__MACOSX/a/._01_rows.rs", b"\0"),
        ],
        &[("a", "a"), ("b", "b"), ("c", "c"), ("d", "d")],
    );
    assert!(class.iter().all(|it| it.notes.is_empty()), "{class:#?}");
    assert_eq!(class[1].files.keys().collect::<Vec<_>>(), ["01_rows.rs"]);
    let sha256_of_a = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb";
    assert_eq!(
        class[0].files["01_rows.rs"].sha256.as_deref(),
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
    assert_noted(&class[0], "uploaded last");
    assert_noted(&class[2], "no exercise file");
    assert_eq!(
        class.iter().map(|it| it.is_late).collect::<Vec<_>>(),
        [false, true, false]
    );
    assert_eq!(class[1].person.canvas_id, "12");
}

#[test]
fn dated_names_are_not_taken_for_canvas() {
    let work = zip(&[("01_rows.rs", b"x")]);
    let class = check(
        &[("a_2026_10_5.zip", &work), ("b_2026_10_5.zip", &work)],
        &[("a_2026_10_5", "x"), ("b_2026_10_5", "x")],
    );
    assert_eq!(class[0].person.canvas_id, "");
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
    assert_eq!(class[1].person.moodle_id, "8");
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
            ("b@example.edu", "group"),
            ("submission_2", "nobody"),
        ],
    );
    assert_eq!(class[0].person.name, "Student A");
    assert_noted(&class[2], "whose");
}

#[rstest]
#[case::the_course_folder("exercises/01_rows.rs", "old/01_rows.rs", "other", "in exercises/")]
#[case::the_exact_name("01_rows.rs", "01_rows (1).rs", "other", "exact name")]
#[case::work_over_a_stub("01_rows.rs", "exercises/01_rows.rs", "stub", "untouched stub")]
fn a_choice_is_never_silent(
    #[case] winner: &str,
    #[case] loser: &str,
    #[case] text: &str,
    #[case] reason: &str,
) {
    let (winner, loser) = (format!("a/{winner}"), format!("a/{loser}"));
    let files: Files = &[
        (&winner, b"x"),
        (&loser, text.as_bytes()),
        ("b/01_rows.rs", b"b"),
    ];
    assert_noted(&check(files, &[("a", "x"), ("b", "b")])[0], reason);
}

#[test]
fn equal_claims_are_left_undecided_unless_the_files_are_the_same() {
    let class = check(
        &[
            ("a/v1/01_rows.rs", b"one"),
            ("a/v2/01_rows.rs", b"two"),
            ("b/v1/01_rows.rs", b"same\n"),
            ("b/v2/01_rows.rs", b"same\r\n"),
            ("c/solutions/01_rows.rs", b"the course's"),
        ],
        &[("a", ""), ("b", "same\n"), ("c", "")],
    );
    assert_eq!(
        class[0].undecided["01_rows.rs"],
        ["v1/01_rows.rs", "v2/01_rows.rs"]
    );
    assert_noted(&class[2], "Not taken: solutions/01_rows.rs");
}

#[rstest]
#[case::one_student(&["exercises/01_rows.rs"], &["x"])]
#[case::one_student_in_a_folder(&["a/exercises/01_rows.rs"], &["a"])]
#[case::a_class_in_a_folder(&["all/a/01_rows.rs", "all/b/01_rows.rs"], &["a", "b"])]
fn the_level_of_a_zip_is_found(#[case] names: &[&str], #[case] ids: &[&str]) {
    let files: Vec<_> = names.iter().map(|name| (*name, &b"work"[..])).collect();
    let download = read(&folder(&[("x.zip", &zip(&files))]).path().join("x.zip"));
    let found = download.submissions.iter().map(|it| &*it.person.id);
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
    let class = read(&dir.path().join("class")).submissions;
    assert_eq!(
        class.iter().map(rows).collect::<Vec<_>>(),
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
    let class = read(&path("class")).submissions;
    assert_eq!(class.iter().map(rows).collect::<Vec<_>>(), ["", ""]);
    class.iter().for_each(|it| assert_noted(it, "link"));
}

#[test]
fn the_courses_own_folders_are_not_students() {
    let files: Files = &[
        ("exercises/01_rows.rs", b"mine"),
        ("tests/01_rows.rs", b"tests"),
    ];
    let dir = folder(&[("student-1.zip", &zip(files))]);
    let submissions = read(&dir.path().join("student-1.zip")).submissions;
    let found: Vec<_> = submissions
        .iter()
        .map(|it| (&*it.person.id, rows(it)))
        .collect();
    assert_eq!(found, [("student-1", "mine")]);
}
