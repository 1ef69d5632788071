//! Work under another name is graded or held, and never uploaded as zero.

use serde_json::json;

use crate::{Class, factorial};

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
    class.hand_in("h/draft.rs", crate::count_rooks("0"));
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
    class.hand_in("b/scratch.rs", "");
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
    let row = "a,6,,\"my, work.rs\",";
    assert!(
        class
            .result("index.html")
            .contains(&row.replace('"', "&quot;"))
    );
    assert!(
        class
            .result("feedback/a.html")
            .contains("not taken for it: my, work.rs")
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
        let answer = crate::count_rooks("crate::helpers::factorial(n)");
        class.hand_in(&format!("{student}/06_count_rooks.rs"), answer);
    }
    class.hand_in("b/utils.rs", "pub fn factorial() {}");
    class.hand_in("d/06_count_rooks.rs", factorial());
    class.hand_in("d/utils.rs", "");
    let said = class.grade("--assigned 6").stdout;
    assert_eq!(class.each("/held"), json!([true, true, false, false]));
    assert!(said.contains("no work found for helpers.rs"), "{said}");
}

#[test]
fn the_stubs_in_one_students_handout_are_not_their_work() {
    let class = Class::new();
    class.hand_in("COURSE.md", "");
    class.hand_in("exercises/06_count_rooks.rs", factorial());
    class.hand_in(
        "xtask/course/stubs/06_count_rooks.rs",
        crate::count_rooks("todo!()"),
    );
    class.grade("--assigned 6");
    assert_eq!(class.each("/notes"), json!([[]]));
}
