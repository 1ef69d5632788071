//! Scores, overrides and what is written.

use serde_json::json;

use crate::{Class, count_rooks, factorial};

#[test]
fn credit_is_by_function_and_saying_false_earns_nothing() {
    let class = Class::new();
    let solution = class.solution("01_rows");
    let half = solution.replace("(0..board.size()).any", "(1..board.size()).any");
    class.hand_in("a/01_rows.rs", &solution);
    class.hand_in("b/01_rows.rs", &half);
    class.hand_in("c/01_rows.rs", solution.replace("pieces >= 2", "false"));
    class.hand_in("d/01_rows.rs", "fn (");
    class.grade("--assigned rows --points 1=3");

    assert_eq!(class.each("/score"), json!([3.0, 1.5, 0.0, 0.0]));
    assert_eq!(class.each("/max_score"), json!([3.0, 3.0, 3.0, 3.0]));
    let first_function = class.each("/exercises/0/functions/0/score");
    assert_eq!(first_function, json!([1.5, 1.5, 0.0, 0.0]));
    let statuses = class.each("/exercises/0/status");
    assert_eq!(statuses, json!(["passed", "failed", "failed", "error"]));
    assert!(
        class
            .result("grades.csv")
            .contains("\nb,,,1.5,3,1.5,yes,no,")
    );
    assert!(
        class
            .result("junit.xml")
            .contains(r#"name="d.01_rows" tests="1" failures="0" errors="1""#)
    );

    let (page, own) = (class.result("index.html"), class.result("feedback/b.html"));
    assert!(page.contains(r#"<table class="board">"#));
    assert!(page.contains("has_any_row_threat(&amp;board)"));
    assert!(page.contains("(<del>1</del>..board.size()).any"));
    assert!(own.contains("(1..board.size()).any") && !own.contains("(0..board.size()).any"));
    assert!(own.contains(&packing::sha256(half.as_bytes())));
    assert!(own.contains(grader::COMPILER_VERSION));
}

#[test]
fn overrides_survive_a_regrade_and_settle_an_ambiguity() {
    let class = Class::new();
    class.hand_in("a/06_count_rooks.rs", count_rooks("0"));
    class.hand_in("b/06_count_rooks.rs", count_rooks("0"));
    class.hand_in("c/old/06_count_rooks.rs", count_rooks("0"));
    class.hand_in("c/new/06_count_rooks.rs", factorial());
    assert!(
        class
            .grade("--assigned 6")
            .stdout
            .contains("c: it is ambiguous")
    );
    assert_eq!(class.each("/held"), json!([false, false, true]));
    assert!(class.result("canvas.csv").ends_with("b,,b,,,0\n"));

    let overrides = class.result("overrides.csv")
        + "a,6,0.5,,close\nb,,\"0,25\",,appeal\nc,6,,new/06_count_rooks.rs,\n";
    class.0.write("out/overrides.csv", &overrides);
    assert!(
        class
            .grade("--assigned 6 --fresh")
            .stdout
            .contains("Applied 3 overrides.")
    );
    assert_eq!(class.each("/score"), json!([0.5, 0.25, 1.0]));
    assert_eq!(class.each("/held"), json!([false, false, false]));
    assert_eq!(class.result("overrides.csv"), overrides);
    assert!(class.result("feedback/b.html").contains("appeal"));
}

#[test]
fn names_and_code_stay_text() {
    let class = Class::new();
    class.hand_in(
        "=1+1/06_count_rooks.rs",
        "//</pre><script>alert(1)</script>",
    );
    class.hand_in("b/06_count_rooks.rs", factorial());
    class.0.write(
        "roster.csv",
        "id,name\nb,<img src=x>\u{1b}[2J\n=1+1,\nc\u{1b}[2J,\n",
    );
    if cfg!(unix) {
        class.hand_in("c\u{1b}[2J/notes.txt", "");
    }
    let finished = class.grade("--assigned 6 --roster roster.csv");
    assert!(!finished.stdout.contains('\u{1b}'));
    let page = class.result("index.html");
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;img"));
    assert!(!page.contains("<script") && !page.contains("<img"));
    for name in ["grades.csv", "canvas.csv", "moodle.csv"] {
        let sheet = class.result(name);
        assert!(sheet.contains("\n'=1+1,"), "{sheet}");
        assert!(
            !sheet.contains(",=") && !sheet.contains('\u{1b}'),
            "{sheet}"
        );
    }
}

#[test]
fn bad_arguments_are_refused() {
    let class = Class::new();
    class.refuses("", "class does not exist");
    class.hand_in("notes.txt", "");
    class.refuses("", "holds no submissions");
    class.refuses("--points 1=-2", "Write it like");
    class.refuses("--assigned 1 --points 2=1", "not assigned");
    class.0.write("out/grades.csv", "the instructor's own");
    class.refuses("", "did not write");
}

#[test]
fn a_right_function_beside_a_compile_error_earns_its_share_if_the_settings_say_so() {
    let class = Class::new();
    let broken = class
        .solution("01_rows")
        .replace("(0..board.size()).any(", "range(board.size()).any(");
    class.hand_in("a/01_rows.rs", broken);
    class.grade("--assigned 1");
    assert_eq!(class.each("/score"), serde_json::json!([0.0]));

    class.0.edit(
        course::SETTINGS,
        "[points]",
        "score_functions_that_compile = true\n[points]",
    );
    class.grade("--assigned 1");
    assert_eq!(class.each("/score"), serde_json::json!([0.5]));
    assert!(
        class
            .result("index.html")
            .contains("01_rows does not compile")
    );
}

#[test]
fn the_projector_says_what_happened_and_accounts_for_every_failure() {
    let class = Class::new();
    class.hand_in("a/06_count_rooks.rs", count_rooks("panic!(\"by Ann\")"));
    class.hand_in("b/06_count_rooks.rs", count_rooks("bobs_total"));
    class.hand_in("c/06_count_rooks.rs", count_rooks("todo!()"));
    class.hand_in("d/06_count_rooks.rs", factorial());
    class.grade("--assigned 6");
    let page = class.result("mistakes.html");
    for words in [
        "<strong>06_count_rooks</strong>: 1 of 4 passed",
        "The cards show 2 failures. 1 other answer did not pass",
        "count_rooks(1) panicked.",
    ] {
        assert!(page.contains(words), "{words}: {page}");
    }
    assert_eq!(page.matches(r#"class="example""#).count(), 2);
    assert!(!page.contains("Ann") && !page.contains("bobs"), "{page}");
}
