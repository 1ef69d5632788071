//! A zero needs proof: what is unexplained holds a score, and one row settles it.

use rstest::rstest;
use serde_json::json;

use crate::{Class, count_rooks, factorial};

const WITH_ROSTER: &str = "--assigned 6 --roster roster.csv";

#[test]
fn a_file_is_known_by_its_title_its_functions_or_its_number() {
    let class = Class::new();
    let stub = class.0.read("exercises/06_count_rooks.rs");
    // With no `pub fn`, only the name can tell.
    let disguised = factorial().replace("pub fn", "pub(crate) fn");
    class.hand_in("a/CountRooks.rs", &disguised);
    class.hand_in("b/ex6.rs", &disguised);
    class.hand_in("c/Exercise_06-1.rs", &disguised);
    class.hand_in("d/6.rs", &disguised);
    class.hand_in("e/homework.rs", factorial());
    class.hand_in("f/2.rs", factorial());
    class.hand_in("g/exercises/06_count_rooks.rs", stub);
    class.hand_in("g/mine.rs", factorial());
    class.hand_in("h/06_count_rooks.rs", factorial());
    class.hand_in("h/draft.rs", count_rooks("0"));
    let said = class.grade("--assigned 6").stdout;
    assert_eq!(class.each("/score"), json!(vec![1.0; 8]), "{said}");
    assert_eq!(class.each("/held"), json!(vec![false; 8]));
    assert!(said.contains("b: ex6.rs counts as 06_count_rooks.rs"));
}

#[test]
fn a_score_is_held_while_a_file_that_was_not_taken_may_be_the_answer() {
    let class = Class::new();
    let two_in_one = factorial() + "\npub fn count_queens() {}";
    class.hand_in("a/my, work.rs", &two_in_one);
    class.hand_in("b/scratch.rs", "fn rooks() {}");
    class.hand_in("c/src/main.rs", factorial());
    class.hand_in(
        "d/06_count_rooks.rs",
        class.0.read("exercises/06_count_rooks.rs"),
    );
    class.hand_in("d/all.rs", &two_in_one);
    let plainly_others = "lib.rs main.rs build.rs rows.rs ex7.rs given/src/board.rs tests/6.rs";
    for path in plainly_others.split(' ') {
        class.hand_in(&format!("e/{path}"), "");
    }
    class.hand_in("e/6.rs", "pub fn count_queens() {}");
    class.grade("--assigned 6");
    assert_eq!(class.each("/held"), json!([true, true, true, true, false]));
    assert!(!class.result("canvas.csv").contains("\na,"));
    let row = "a,,,\"my, work.rs\",";
    assert!(
        class
            .result("index.html")
            .contains(&row.replace('"', "&quot;"))
    );
    assert!(
        class
            .result("feedback/a.html")
            .contains("you handed in my, work.rs")
    );
    let page = class.result("feedback/e.html");
    assert!(page.contains("is missing") && !page.contains("xtask reset"));

    class
        .0
        .write("out/overrides.csv", class.result("overrides.csv") + row);
    class.grade("--assigned 6,7");
    assert_eq!(class.each("/score")[0], 1.0);
    assert_eq!(class.each("/held")[0], false);
    assert_eq!(class.each("/notes")[0], json!([]));
}

#[test]
fn a_score_is_held_while_a_file_that_it_needs_was_not_read() {
    let class = Class::new();
    class.hand_in("a/06_count_rooks.rs", factorial() + &" ".repeat(2 << 20));
    for student in ["b", "c"] {
        let answer = count_rooks("crate::helpers::factorial(n)");
        class.hand_in(&format!("{student}/06_count_rooks.rs"), answer);
    }
    class.hand_in("b/utils.rs", "pub fn factorial() {}");
    class.hand_in("d/06_count_rooks.rs", factorial());
    class.hand_in("d/utils.rs", "");
    class.hand_in(
        "e/06_count_rooks.rs",
        count_rooks("utils::one()") + "mod utils;",
    );
    class.hand_in("e/utils.rs", "pub fn one() -> u64 { 1 }");
    class
        .grade("--assigned 6")
        .assert_says(0, "not graded: utils.rs");
    assert_eq!(class.marks(), "a=held b=held c=0 d=1 e=held");
}

#[test]
fn the_stubs_in_one_students_handout_are_not_their_work() {
    let class = Class::new();
    class.hand_in("COURSE.md", "");
    class.hand_in("exercises/06_count_rooks.rs", factorial());
    class.hand_in(
        "xtask/course/stubs/06_count_rooks.rs",
        count_rooks("todo!()"),
    );
    class.grade("--assigned 6");
    assert_eq!(class.each("/notes"), json!([[]]));
}

#[test]
fn work_in_another_form_is_held_only_where_it_could_matter() {
    let class = Class::new();
    let stub = class.0.read("exercises/06_count_rooks.rs");
    for (path, text) in [
        ("a/answers.pdf", "%PDF"),
        ("b/answers.pdf", "%PDF-1.7"),
        ("b/06_count_rooks.rs", &stub),
        ("c/06_count_rooks.rs", "{\\rtf1 code}"),
        ("d/06_count_rooks.txt", &factorial()),
        ("e/.hidden/06_count_rooks.rs", &factorial()),
        ("only-stubs/06_count_rooks.rs", &stub),
        ("only-stubs/COURSE.md", &class.0.read("COURSE.md")),
        (
            "only-stubs/solutions/06_count_rooks.rs",
            &class.solution("06_count_rooks"),
        ),
        (
            "reworded/exercises/06_count_rooks.rs",
            &stub.replace("Mirror", "Old"),
        ),
        ("reworded/mine.rs", &factorial()),
        ("older/06_count_rooks.rs", &count_rooks("0")),
        ("older/06_count_rooks.pdf", "%PDF"),
        ("wrong/06_count_rooks.rs", &count_rooks("0")),
        ("wrong/report.pdf", "%PDF"),
    ] {
        class.hand_in(path, text);
    }
    class
        .grade("--assigned 6")
        .assert_says(0, "a, b: their work may be in a file");
    let plain = "older=held only-stubs=0 reworded=1 wrong=0";
    assert_eq!(
        class.marks(),
        format!("a=held b=held c=held d=held e=held {plain}")
    );

    // The row for `a` and `b` still counts for `b` when `a` is settled in another way.
    for student in [1, 2, 3, 4] {
        class.decide(&class.suggested_row(student));
    }
    class.decide("a,6,0.5,,").grade("--assigned 6");
    assert_eq!(class.marks(), format!("a=0.5 b=0 c=0 d=1 e=0 {plain}"));

    // It never counts for a file that comes later. A row with a pattern does.
    class
        .hand_in("b/answers.pdf", "%PDF-2.0")
        .hand_in("f/answers.pdf", "%PDF");
    class
        .grade("--assigned 6")
        .assert_says(0, "b, f: their work may be in a file");
    class.decide("everyone,none,,*.pdf,").grade("--assigned 6");
    assert!(
        class
            .marks()
            .starts_with("a=0.5 b=0 c=0 d=1 e=0 f=0 older=0")
    );
}

#[test]
fn versions_are_shown_with_their_scores_and_one_row_picks_for_every_exercise() {
    let class = Class::new();
    let (rows, wrong) = (class.solution("01_rows"), count_rooks("0"));
    for (path, text) in [
        ("a/v1/01_rows.rs", rows.replace("pieces >= 2", "false")),
        ("a/v1/06_count_rooks.rs", wrong.clone()),
        ("a/v2/01_rows.rs", rows.clone()),
        ("a/v2/06_count_rooks.rs", factorial()),
        ("b/all.rs", rows + &factorial()),
        ("c/06_count_rooks.rs", wrong.clone()),
        ("c/06_count_rooks (1).rs", factorial()),
        ("e/work/exercises/06_count_rooks.rs", wrong.clone()),
        ("e/work/06_count_rooks.rs", factorial()),
        ("d/06_count_rooks.rs", factorial()),
        ("d/06_count_rooks.rs.bak", wrong),
    ] {
        class.hand_in(path, text);
    }
    let shown = "scores 0 with v1/06_count_rooks.rs, or 1 with v2/06_count_rooks.rs";
    class.grade("--assigned 1,6").assert_says(0, shown);
    assert_eq!(class.marks(), "a=held b=held c=held d=1 e=held");
    assert!(
        class
            .result("index.html")
            .contains("Another version, worth 1: v2/01_rows.rs")
    );
    let rows = [0, 1, 2, 4].map(|student| class.suggested_row(student));
    assert_eq!(
        rows,
        [
            "a,,,v2,",
            "b,,,all.rs,",
            "c,,,06_count_rooks (1).rs,",
            "e,,,work/06_count_rooks.rs,"
        ]
    );
    class.decide(&rows.join("\n")).grade("--assigned 1,6");
    assert_eq!(class.marks(), "a=2 b=2 c=1 d=1 e=1");
}

#[test]
fn nobody_is_absent_while_a_submission_has_no_owner() {
    let class = Class::new();
    let roster = "login,team\nann,solo\nbo,\ncy,rocket\ndi,rocket\ned,\n";
    class.0.write("roster.csv", roster);
    for name in ["week-2-rocket", "week-2-mary-ann", "week-2-bo-1"] {
        class.hand_in(&format!("{name}/06_count_rooks.rs"), factorial());
    }
    let stub = class.0.read("exercises/06_count_rooks.rs");
    class.hand_in("week-2-bo/06_count_rooks.rs", stub);
    class
        .grade(WITH_ROSTER)
        .assert_says(0, "no owner was found for week-2-mary-ann");
    let held = "week-2-bo=held week-2-bo-1=held week-2-mary-ann=1";
    assert_eq!(class.marks(), format!("ann=held cy=1 di=1 ed=held {held}"));

    class
        .decide("ed,submission,,week-2-mary-ann,\nbo,submission,,week-2-bo-1,")
        .grade(WITH_ROSTER);
    assert_eq!(class.marks(), "ann=0 bo=1 cy=1 di=1 ed=1");

    // What was set aside is still accounted for.
    class.hand_in("week-2-bo/01_rows.rs", class.solution("01_rows"));
    class
        .repeat("--assigned 1,6")
        .assert_says(0, "1 with set aside/week-2-bo/01_rows.rs");

    class.hand_in("ann.pdf", "%PDF").grade(WITH_ROSTER);
    assert_eq!(class.marks(), "ann=held bo=1 cy=1 di=1 ed=1");
}

#[test]
fn a_teammates_own_submission_may_be_the_teams() {
    let class = Class::new();
    class.0.write(
        "roster.csv",
        "login,team\nann,red\nbo,red\ncy,blue\ndi,green\n",
    );
    class.hand_in("di/06_count_rooks.rs", factorial());
    class.hand_in("ann/06_count_rooks.rs", factorial());
    class.grade(WITH_ROSTER);
    assert_eq!(class.marks(), "ann=1 bo=held cy=0 di=1");
    class.decide("red,submission,,ann,").grade(WITH_ROSTER);
    assert_eq!(class.marks(), "ann=1 bo=1 cy=0 di=1");
}

#[test]
fn with_no_roster_a_second_repository_holds_both() {
    let class = Class::new();
    class.hand_in("queens-bo/06_count_rooks.rs", "");
    class.hand_in("queens-bo-1/06_count_rooks.rs", factorial());
    class
        .grade("--assigned 6")
        .assert_says(0, "`queens-bo` scores 0 and `queens-bo-1` scores 1");
    assert_eq!(class.marks(), "queens-bo=held queens-bo-1=held");
}

#[test]
fn a_sign_of_a_submission_in_any_roster_holds_a_zero() {
    let class = Class::new();
    let roster = "SID,Submission ID,Submission Count\na,11,1\nb,12,1\nc,13,1\nd,,0\n";
    class.0.write("roster.csv", roster);
    class.hand_in("a/06_count_rooks.rs", factorial());
    class.hand_in("b/06_count_rooks.rs", factorial());
    class.grade(WITH_ROSTER).assert_says(0, "`Submission ID`");
    assert_eq!(class.marks(), "a=1 b=1 c=held d=0");
}

#[rstest]
#[case::a_name("06_count_rooks.rs", "// By Ann Lee and Bob Ray", "held")]
#[case::an_id("06_count_rooks.rs", "/* Partner: 00702 */", "held")]
#[case::a_file_name("alee_bray/06_count_rooks.rs", "", "held")]
#[case::part_of_a_word("brayton/06_count_rooks.rs", "// By Ann Ray, 7021", "0")]
fn someone_whom_anothers_work_names_is_not_absent(
    #[case] path: &str,
    #[case] header: &str,
    #[case] mark: &str,
) {
    let class = Class::new();
    let roster = "id,login,name\n701,alee,Ann Lee\n702,bray,\"Ray, Bob\"\n";
    class.0.write("roster.csv", roster);
    class.hand_in(&format!("701/{path}"), format!("{header}\n{}", factorial()));
    class.grade(WITH_ROSTER);
    assert_eq!(class.marks(), format!("701=1 702={mark}"));
}

#[test]
fn one_row_settles_a_class_or_a_section_in_which_most_have_no_work() {
    let class = Class::new();
    let roster = "id,section\na,One\nb,One\nc,One\nd,One\ne,Two\nf,Two\n";
    class.0.write("roster.csv", roster);
    for id in ["a", "b", "c"] {
        class.hand_in(&format!("{id}/06_count_rooks.rs"), factorial());
    }
    class.grade(WITH_ROSTER);
    assert_eq!(class.marks(), "a=1 b=1 c=1 d=0 e=held f=held");
    class.decide(&class.suggested_row(4)).grade(WITH_ROSTER);
    assert_eq!(class.marks(), "a=1 b=1 c=1 d=0 e=0 f=0");

    std::fs::remove_dir_all(class.0.path("out")).unwrap();
    class
        .grade("--assigned 1")
        .assert_says(0, "none of the assigned work");
    assert_eq!(class.marks(), "a=held b=held c=held");
}

#[test]
fn the_mark_that_windows_puts_on_a_download_is_no_answer() {
    let class = Class::new();
    for (id, name) in [
        ("a", "06_count_rooks.rs:Zone.Identifier"),
        ("b", "06_count_rooks.zone"),
    ] {
        let mut zip = packing::Zip::default();
        zip.add("06_count_rooks.rs", count_rooks("0").as_bytes())
            .unwrap();
        zip.add(name, b"[ZoneTransfer]").unwrap();
        class.hand_in(&format!("{id}.zip"), zip.finish().unwrap());
    }
    class.grade("--assigned 6");
    assert_eq!(class.marks(), "a=0 b=held");
}
