use rstest::rstest;

use super::*;

#[rstest]
#[case::layout("fn f()\n{\n\tg( 1 )\n}\n", "fn f() { g(1) }\n")]
#[case::comments("// a\nf(); /* b /* c */\n*/\n", "/// d\nf(); // e\n\n")]
#[case::trailing_commas("f(\n  a,\n  [b,],\n);\n", "f(a, [b]);\n")]
#[case::nothing("", "// a\n")]
fn style_is_no_difference(#[case] student: &str, #[case] solution: &str) {
    assert_eq!(blend(student, solution), student);
}

#[rstest]
#[case::spaces_in_a_string("f(\"a b\");\n", "f(\"a  b\");\n")]
#[case::slashes_in_a_string("f(r#\"// a\"#);\n", "f(r#\"// b\"#);\n")]
#[case::a_tuple("let a = (b,);\n", "let a = (b);\n")]
#[case::two_words("let muta;\n", "let mut a;\n")]
#[case::an_open_comment("f();\n/* a\n", "f();\n")]
fn code_is_a_difference(#[case] student: &str, #[case] solution: &str) {
    assert_eq!(blend(student, solution), solution);
}

#[test]
fn only_the_lines_whose_code_differs_are_replaced() {
    let student = "// mine\nfn f()\n{\n  a( );\n  // why\n  b(1);\n}\n";
    let solution = "/// Docs.\nfn f() {\n    a();\n    // because\n    b(2);\n}\n";
    assert_eq!(
        blend(student, solution),
        student.replace("  b(1)", "    b(2)")
    );
}

#[test]
fn any_blend_has_the_solutions_code() {
    let pieces = [
        "a", "b", " ", "\n", "\n", ",", "[", "]", ";", "// c\n", "/*\n*/", "\"\n\"",
    ];
    let mut random = oracle::Random::seeded(7);
    let mut text = || -> String {
        let length = random.below(30);
        let picks = (0..length).map(|_| pieces[random.below(pieces.len())]);
        picks.chain(["\n"]).collect()
    };
    for _ in 0..5000 {
        let (student, solution) = (text(), text());
        let blended = blend(&student, &solution);
        let (got, wanted) = (Code::of(&blended).tokens, Code::of(&solution).tokens);
        assert_eq!(got, wanted, "{student:?} {solution:?}");
    }
}
