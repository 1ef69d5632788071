use std::time::Duration;

use course::Function;
use oracle::{AnyPlacement, Line};
use protocol::{Action, BoardStep, Expected, Site, Step, ToValue, Value};
use queens::Board;

use super::call::recorded;
use crate::fact_kind::FactKind::{self, *};
use crate::run::{CallFailure, CallOutcome, FailingCall};

/// Steps on one board. `?12` looks at (1, 2), `+12` places there and `-12` removes. `|12`,
/// `\12` and `/12` ask a stand-in about that line through it. `new` takes an empty board.
fn steps(mut board: Board, script: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    for word in script.split_whitespace() {
        let digit = |at: usize| usize::from(word.as_bytes()[at].wrapping_sub(b'0'));
        let square = (digit(1), digit(2));
        let action = match &word[..1] {
            "?" => Action::Look(square),
            "+" => Action::Place(square),
            "-" => Action::Remove(square),
            "|" => Action::Threat(Line::Column, Some(square)),
            "\\" => Action::Threat(Line::Diagonal, Some(square)),
            "/" => Action::Threat(Line::Antidiagonal, Some(square)),
            _ => {
                board = Board::new(board.size());
                Action::New
            }
        };
        let site = Site {
            file: "file.rs".to_string(),
            line: 1,
        };
        let step = BoardStep {
            action,
            board,
            site,
        };
        board = step.after();
        steps.push(Step::Board(step));
    }
    steps
}

fn kinds(
    kind: &str,
    arguments: Vec<Value>,
    expected: Expected,
    result: Result<Value, CallFailure>,
    steps: Vec<Step>,
) -> Vec<FactKind> {
    let function: Function =
        toml::from_str(&format!("signature = 'fn f(n: usize) -> u64'\n{kind}")).unwrap();
    let rerun = CallOutcome {
        result: result.clone(),
        output: String::new(),
        is_output_cut: false,
        tally: None,
        steps,
        is_recording_cut: false,
        cpu: Duration::ZERO,
    };
    let call = FailingCall {
        arguments,
        expected,
        result,
        answered: 0,
        is_exact_call: true,
        rerun,
    };
    recorded(&function, &call)
        .iter()
        .map(|fact| fact.kind)
        .collect()
}

#[test]
fn a_threat_function_is_judged_by_its_looks() {
    let cases: [(&str, Option<usize>, &str, &[FactKind]); 9] = [
        ("QQ/..", Some(0), "", &[NoLook]),
        ("QQ/..", Some(0), "?00", &[MissedSquare]),
        ("QQ/..", Some(0), "?00 ?10", &[OffTheLine, MissedSquare]),
        ("QQ/..", Some(0), "?00 ?01", &[SawTheThreat]),
        ("Q./..", Some(0), "?00 ?01 ?00", &[LookedTwice]),
        ("Q./Q.", Some(0), "?00 ?10", &[OffTheLine]),
        ("Q./..", Some(0), "?00 ?01", &[SawNoThreat]),
        ("../QQ", None, "?00 ?01", &[MissedSquare]),
        ("Q./Q.", None, "?00 ?01 ?10 ?00", &[SawNoThreat]),
    ];
    for (picture, row, script, expected) in cases {
        let board: Board = picture.parse().unwrap();
        let right = Line::Row
            .attacking_pair(&board, row.map(|row| (row, 0)))
            .is_some();
        let arguments = [board.to_value()]
            .into_iter()
            .chain(row.map(|row| row.to_value()))
            .collect();
        let (answer, said) = (
            Expected::Exactly(Value::Bool(right)),
            Ok(Value::Bool(!right)),
        );
        let found = kinds(
            "kind.threat = 'row'",
            arguments,
            answer,
            said,
            steps(board, script),
        );
        assert_eq!(found, expected, "{picture} {script}");
    }
}

#[test]
fn a_count_of_two_rooks_is_judged_by_its_first_wrong_step() {
    let first_half = "+00 |00 +10 |10 -10 +11 |11 -11 -00";
    let whole = format!("{first_half} +01 |01 +10 |10 -10 +11 |11 -11 -01");
    let cases: [(&str, u64, &[FactKind]); 11] = [
        (&whole, 12, &[Miscounts]),
        (first_half, 1, &[NeverGoesBack]),
        ("+00 |00 +10 |10 -10 -00", 0, &[SkipsSquare]),
        ("+00 |00 -00 +01 |01 -01", 0, &[StopsShort]),
        ("+00 |00 +10 |10 +11 |11", 1, &[LeavesPiece]),
        ("+00 |00 +10 |10 -01 +11 |11", 1, &[RemovesNothing]),
        (
            "|00 +00 |10 +10 -10 |11 +11 -11 -00",
            4,
            &[TestsBeforePlacing],
        ),
        ("+00 |00 +10 |11 -10 -00", 4, &[UncheckedLine]),
        ("+00 |00 +01 |01 +10 |10", 1, &[LeavesPiece]),
        // Whole boards that are tested at the end may hold attacks, and need no `remove`.
        (
            "new +00 +10 |10 new +00 +11 |11 new +01 +10 |10",
            3,
            &[Miscounts],
        ),
        (
            "+00 |00 +11 |11 new +11 |11 +00 |00 new +01 |01 +10 |10",
            3,
            &[RepeatsSolution],
        ),
    ];
    for (script, said, expected) in cases {
        let (right, steps) = (
            Expected::Exactly(Value::Number(2)),
            steps(Board::new(2), script),
        );
        let found = kinds(
            "kind.count = 'rooks'",
            vec![Value::Number(2)],
            right,
            Ok(Value::Number(said)),
            steps,
        );
        assert_eq!(found, expected, "{script}");
    }
}

#[test]
fn a_search_for_three_rooks_is_judged_by_how_it_ends() {
    let solution = "+00 |00 +11 |11 +22 |22";
    let off_the_board = CallFailure::Panic("square (3, 0) is off the board".to_string(), None);
    let endless = "+00 -00 ".repeat(600);
    for (script, result, expected) in [
        (solution, Ok(Value::Option(None)), HoldsSolution),
        (solution, Err(off_the_board), PastFullBoard),
        (
            "+00 |00 +10 |10 +21",
            Ok(Value::Option(None)),
            IgnoresThreat,
        ),
        (
            "+00 ?00 +10 ?10 +21",
            Ok(Value::Option(None)),
            BuildsOnAttack,
        ),
        (&endless, Err(CallFailure::Busy(Duration::ZERO)), Loops),
    ] {
        let wanted = Expected::Placement(AnyPlacement::of_rooks(3));
        let found = kinds(
            "kind.find = 'rooks'",
            vec![Value::Number(3)],
            wanted,
            result,
            steps(Board::new(3), script),
        );
        assert_eq!(found, [expected], "{script}");
    }
}
