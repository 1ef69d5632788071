use std::time::Duration;

use course::{Exercise, Function, Source, TestLimits, Work};
use marking::Marked;
use oracle::AnyPlacement;
use protocol::{Calls, Expected, Test, ToValue, Value};
use queens::Board;

use super::rust_text::Style;
use super::wrong_answer::wrong_answer;
use super::*;
use crate::diagnosis::Diagnosis;
use crate::report::{TestReport, TestStatus};
use crate::run::{CallFailure, CallOutcome, FailingCall, FunctionResults, TestOutcome, TestRun};

const LIMITS: TestLimits = TestLimits {
    seconds: 7.0,
    megabytes: 128,
};

const EXERCISE: &str =
    "id = '01_count'\npart = 'a'\ntitle = 'a'\npoints = 1\nhints = ['a', 'b', 'c']
[[function]]\nsignature = 'fn count(n: usize) -> u64'";

fn no_work() -> Work {
    Work::new(Source::Missing, Source::Missing)
}

fn function(signature: &str, rest: &str) -> Function {
    toml::from_str(&format!("signature = {signature:?}\n{rest}")).unwrap()
}

fn board(picture: &str) -> Value {
    picture.parse::<Board>().unwrap().to_value()
}

fn test_of_size(n: u64, expected: u64) -> Test {
    let mut calls = Calls::default();
    calls.push(vec![Value::Number(n)]);
    let mut test = Test {
        name: format!("size_{n}"),
        length: 1,
        calls: calls.bytes().to_vec(),
        ..Test::default()
    };
    Expected::Exactly(Value::Number(expected)).put(&mut test.expected);
    test
}

fn outcome(test: &Test, actual: u64) -> TestOutcome {
    let (arguments, expected) = marking::call_at(test, 0).unwrap();
    let run = TestRun {
        marked: Marked::default(),
        call_failure: None,
        cpu: Duration::ZERO,
    };
    if expected.accepts(&Value::Number(actual)) {
        return TestOutcome::Passed(run);
    }
    let result = Ok(Value::Number(actual));
    let rerun = CallOutcome {
        result: result.clone(),
        output: String::new(),
        is_output_cut: false,
        tally: None,
        steps: Vec::new(),
        is_recording_cut: false,
        cpu: Duration::ZERO,
    };
    let call = FailingCall {
        arguments,
        expected,
        result,
        is_exact_call: true,
        rerun,
    };
    TestOutcome::Failed(run, Box::new(call))
}

/// The reports on functions that should give 1, 1, 2, 6 and 24, and gave these answers.
fn reports(functions: &[(Function, [u64; 5])]) -> Vec<TestReport> {
    let tests: Vec<Test> = (0..)
        .zip([1, 1, 2, 6, 24])
        .map(|(n, right)| test_of_size(n, right))
        .collect();
    let results: Vec<FunctionResults> = functions
        .iter()
        .map(|(function, answers)| FunctionResults {
            function,
            outcomes: tests
                .iter()
                .zip(answers)
                .map(|(test, &answer)| (test, outcome(test, answer)))
                .collect(),
        })
        .collect();
    let exercise: Exercise = toml::from_str(EXERCISE).unwrap();
    let work = no_work();
    let diagnoses: Vec<Diagnosis> = results.iter().map(Diagnosis::new).collect();
    test_reports(&exercise, &work, &diagnoses, &[], LIMITS)
}

#[test]
fn a_function_is_blocked_only_while_its_base_fails() {
    let base = function("fn base(n: usize) -> u64", "");
    let caller = function("fn caller(n: usize) -> u64", "rests_on = 'base'");
    for (answers, status) in [
        ([0; 5], TestStatus::Blocked),
        ([1, 1, 2, 6, 24], TestStatus::Failed),
    ] {
        let reports = reports(&[(base.clone(), answers), (caller.clone(), [0; 5])]);
        assert_eq!(reports[5].status, status);
    }
}

#[test]
fn a_wrong_placement_is_named_by_its_most_basic_flaw() {
    let find = function("fn find(n: usize) -> Option<Board>", "kind.find = 'rooks'");
    let wanted = Expected::Placement(AnyPlacement::of_rooks(2));
    for (picture, fact) in [
        ("Q", "find(2) returned a 1×1 board, not a 2×2 one."),
        ("Q./..", "find(2) returned a board with 1 rook, not 2."),
        (
            "QQ/..",
            "find(2) returned a board on which two rooks attack each other.",
        ),
    ] {
        let actual = Value::Option(Some(Box::new(board(picture))));
        assert_eq!(
            wrong_answer(&find, &[Value::Number(2)], &wanted, &actual).fact,
            fact
        );
    }
}

#[test]
fn a_panic_is_put_in_plain_words() {
    for (panic, note) in [
        ("attempt to subtract with overflow", "cannot go below 0"),
        ("square (0, 4) is off the board", "The last row and column"),
        (
            "square (18446744073709551615, 0) is off the board",
            "A negative number becomes",
        ),
    ] {
        let message = call_failure(
            "f",
            &CallFailure::Panic(panic.to_string(), None),
            &no_work(),
            LIMITS,
        );
        assert!(message.helps[0].contains(note), "{message:?}");
    }
}

#[test]
fn a_call_is_written_in_each_style() {
    let signature = function(
        "fn f(board: &Board, list: &[usize], word: String) -> bool",
        "",
    )
    .signature;
    let arguments = [
        board("Q./.."),
        vec![1_usize].to_value(),
        "a".to_string().to_value(),
    ];
    let call = |style| rust_text::call(&signature, &arguments, style);
    assert_eq!(
        call(Style::Pasteable),
        r#"f(&"Q./..".parse().unwrap(), &[1], "a".into())"#
    );
    assert_eq!(call(Style::Title), r#"f(&board, [1], "a")"#);
}
