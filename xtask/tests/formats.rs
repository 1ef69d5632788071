//! `check --format junit` and `--format github`, read as the systems that take them do.

use roxmltree::{Document, Node};
use testkit::{Checkout, Finished};

/// Everything that XML, Markdown or a workflow command could take for its own.
const AWKWARD: &str = "<a b=\"&\">]]> 100%0A \u{1b}[31m \r\n::error::forged\n```\n# no heading";

/// Exercises 1 to 4 pass, panic, do not compile and are to do.
fn mixed_work() -> Checkout {
    let checkout = Checkout::fresh();
    checkout.solve("01_rows");
    checkout.fill("02_columns", &format!("panic!({AWKWARD:?})"));
    checkout.fill("02_columns", "has_column_threat(board, 0)");
    checkout.fill("03_diagonals", "nonsense");
    checkout
}

fn check(checkout: &Checkout, arguments: &str) -> Finished {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_xtask"));
    command.env("GITHUB_STEP_SUMMARY", checkout.path("summary.md"));
    Finished::of(command.arg("check").args(arguments.split(' ')))
}

fn line_of(checkout: &Checkout, file: &str, words: &str) -> usize {
    let text = checkout.read(file);
    1 + text.lines().position(|line| line.contains(words)).unwrap()
}

fn all<'a>(node: Node<'a, 'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    node.descendants().filter(|n| n.has_tag_name(tag)).collect()
}

#[test]
fn junit_is_well_formed_and_green_only_for_what_passed() {
    let finished = check(&mixed_work(), "threats --format junit");
    assert_eq!(finished.status, 1);
    let document = Document::parse(&finished.stdout).unwrap();
    let suites = all(document.root(), "testsuite");
    let red = suites
        .iter()
        .map(|&s| ["failure", "error"].map(|tag| !all(s, tag).is_empty()));
    assert_eq!(
        red.collect::<Vec<_>>(),
        [[false, false], [true, false], [true, true], [true, false]]
    );

    for &node in suites.iter().chain([&document.root_element()]) {
        for (total, tag) in [
            ("tests", "testcase"),
            ("failures", "failure"),
            ("errors", "error"),
        ] {
            assert_eq!(
                node.attribute(total),
                Some(&*all(node, tag).len().to_string())
            );
        }
    }
    // GitLab drops a test whose name it has seen, and shows only an element's text.
    let cases = all(document.root(), "testcase");
    let names = cases
        .iter()
        .map(|c| (c.attribute("classname"), c.attribute("name")));
    assert_eq!(
        names.collect::<std::collections::HashSet<_>>().len(),
        cases.len()
    );
    assert_eq!(cases[0].attribute("file"), Some("exercises/01_rows.rs"));
    let explanation = all(suites[1], "failure")[0].text().unwrap();
    assert!(explanation.contains("<a b=\"&\">]]>"), "{explanation}");
    assert!(!all(suites[1], "skipped").is_empty());
}

#[test]
fn github_gets_one_annotation_for_each_exercise_at_its_line() {
    let checkout = mixed_work();
    let finished = check(&checkout, "threats --format github");
    assert_eq!(finished.status, 1);
    let lines: Vec<_> = finished
        .stdout
        .split(['\r', '\n'])
        .filter(|l| !l.is_empty())
        .collect();
    let starts = [
        ("error", "02_columns", "panic!(", "%3A has_column_threat"),
        ("error", "03_diagonals", "nonsense", ""),
        ("warning", "04_antidiagonals", "pub fn", ""),
    ];
    for (line, (level, id, words, function)) in lines.iter().zip(starts) {
        let file = format!("exercises/{id}.rs");
        let number = line_of(&checkout, &file, words);
        let start = format!("::{level} file={file},line={number},title={id}{function}::");
        assert!(line.starts_with(&start), "{line}\n{start}");
    }
    assert_eq!(lines[3..], ["1 of 4 exercises passed"]);
    assert!(lines[0].contains("100%250A"), "{}", lines[0]);

    let summary = checkout.read("summary.md");
    assert!(summary.contains("| `01_rows` | passed |"), "{summary}");
    let students: Vec<_> = summary
        .lines()
        .filter(|line| line.contains("no heading"))
        .collect();
    assert!(!students.is_empty() && students.iter().all(|line| line.starts_with("    ")));
}

#[test]
fn a_wrong_answer_is_put_beside_its_function() {
    let checkout = Checkout::fresh();
    checkout.fill("08_count_queens", "1");
    checkout.write("summary.md", "An earlier step.\n");
    let said = check(&checkout, "8 --format github").stdout;
    let line = line_of(&checkout, "exercises/08_count_queens.rs", "pub fn");
    assert!(said.contains(&format!(",line={line},")), "{said}");
    assert!(
        checkout
            .read("summary.md")
            .starts_with("An earlier step.\n")
    );
}
