//! The sheets that `quiz --html` writes for a class.

use testkit::{Checkout, Finished};

#[test]
fn each_student_gets_their_own_code_as_text_and_only_the_key_has_answers() {
    let checkout = Checkout::fresh();
    let search = checkout.read("solutions/08_count_queens.rs");
    let marked = search.replace("let mut count = 0;", "let mut count = 0; // <script>");
    checkout.write("class/ann/08_count_queens.rs", marked);
    checkout.write("class/bob/08_count_queens.rs", "this does not compile");
    let write_to = |page: &str| {
        let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-class"));
        Finished::of(command.args(["quiz-sheets", "8", "--exercises", "class", "--html", page]))
    };
    write_to("sheets.html").assert_says(0, "Wrote sheets.html");

    let page = checkout.read("sheets.html");
    let [_, ann, bob, key] = page.split("<section class=\"sheet\">").collect::<Vec<_>>()[..] else {
        panic!("{page}");
    };
    let questions = ann.matches("<li class=\"question\">").count();
    assert!(questions >= 3 && ann.contains("&lt;script&gt;"), "{ann}");
    assert!(bob.contains("does not compile"), "{bob}");
    assert_eq!(key.matches("<li>").count(), questions);
    write_to("COURSE.md").assert_refused("the kit did not write it");
}
