//! Each kind of type crosses to the student's process and back.

use rstest::rstest;
use testkit::Checkout;

use crate::xtask;

const OWN: &str = "
    #[derive(Clone, Debug, PartialEq)] pub struct Point { pub x: i8, pub name: Option<String> }
    #[derive(Clone, Debug, PartialEq)] pub enum Value { Leaf, At { point: Point }, Pair(Box<Value>, Box<Value>) }
    pub type Points = Vec<Point>;";

/// Exercise 20 is `echo`, which should give `value` back.
fn course_with(ty: &str, value: &str, body: &str) -> Checkout {
    let checkout = Checkout::fresh();
    let signature = format!("fn echo(value: {ty}) -> {ty}");
    let entry = format!(
        "\n[[exercise]]\nid = '20_echo'\npart = 'cost'\ntitle = 'echo'\npoints = 1\nhints = ['a', 'b', 'c']\n\
         [[exercise.function]]\nsignature = {signature:?}\n"
    );
    checkout.write(course::MANIFEST, checkout.read(course::MANIFEST) + &entry);
    checkout.write(
        "exercises/20_echo.rs",
        format!("{OWN}\npub {signature} {{ {body} }}"),
    );
    let test =
        format!("#[test] fn same() {{ pretty_assertions::assert_eq!(echo({value}), {value}); }}");
    checkout.write("tests/20_echo.rs", format!("use super::*;\n{test}"));
    checkout
}

#[rstest]
#[case(
    "(i64, char, &'static str, [u8; 2])",
    "(i64::MIN, 'é', \"a\\n\", [1, 2])",
    "(0, 'x', value.2, value.3)",
    "(0, 'x', "
)]
#[case(
    "Result<(), Vec<&'static str>>",
    "Err(vec![\"a, b\"])",
    "Ok(())",
    "expected: Err([\"a, b\"]) actual: Ok(())"
)]
#[case(
    "Points",
    "vec![Point { x: -3, name: Some(\"p\".into()) }]",
    "Vec::new()",
    "[Point { x: -3, name: Some(\"p\") }]"
)]
#[case(
    "Value",
    "Value::Pair(Value::Leaf.into(), Value::At { point: Point { x: 1, name: None } }.into())",
    "Value::Leaf",
    "expected: Pair(Leaf, At { point: Point { x: 1, name: None } }) actual: Leaf"
)]
fn a_value_goes_there_and_back(
    #[case] ty: &str,
    #[case] value: &str,
    #[case] wrong: &str,
    #[case] shown: &str,
) {
    assert_eq!(
        xtask(&course_with(ty, value, "value"), "check 20").status,
        0
    );
    let checkout = course_with(ty, value, wrong);
    xtask(&checkout, "check 20").assert_says(1, shown);
    let traced = xtask(&checkout, "trace 20");
    assert_eq!(traced.status, 0, "{traced:#?}");
}

#[rstest]
#[case("Vec<f64>", "the tests of echo cannot pass a `f64` in or out")]
#[case("&mut Point", "cannot pass a `&mut Point`")]
fn a_type_that_cannot_cross_gets_one_sentence(#[case] ty: &str, #[case] words: &str) {
    let finished = xtask(&course_with(ty, "todo!()", "value"), "check 20");
    finished.assert_refused(words);
    assert!(finished.stderr.lines().count() <= 3, "{finished:#?}");
}

#[test]
fn settings_take_the_names_of_the_command_line() {
    let checkout = Checkout::fresh();
    let settings = "version = 1\nassigned = ['part1', 7, 'Count-Rooks,9']\n[points]\nthreats = 0.5\n2 = 3\nfind_queens = 2\n";
    let course = course::Course::load(checkout.write(course::SETTINGS, settings).root()).unwrap();
    let assigned = course.assigned().unwrap();
    let points: Vec<_> = assigned
        .iter()
        .map(|exercise| (exercise.number(), course.points(exercise)))
        .collect();
    assert_eq!(
        points,
        [
            (1, 0.5),
            (2, 3.0),
            (3, 0.5),
            (4, 0.5),
            (6, 1.0),
            (7, 2.0),
            (9, 1.0)
        ]
    );
    checkout.write(course::SETTINGS, format!("{settings}7 = 1"));
    xtask(&checkout, "list").assert_refused("`7` and `find_queens` are both 07_find_queens");
}
