//! From how each function's tests went to what the report says of each test.

use std::ptr;

use course::{Exercise, Function, TestLimits};
use marking::AnswerPatterns;
use protocol::{Test, Value};
use term::text::counted;

use super::call_failure::call_failure;
use super::rust_text::{self, Style};
use super::sizes::Sizes;
use super::wrong_answer::{given_board, wrong_answer};
use crate::message::{self, Detail, LARGEST_DRAWN, Message};
use crate::mistakes::{self, Mistake};
use crate::report::{CallText, Cause, Location, NamedMistake, TestReport, TestStatus};
use crate::run::{CallFailure, FailingCall, FunctionResults, TestOutcome};

/// All that the explanation of one function draws on.
struct Context<'a> {
    results: &'a FunctionResults<'a>,
    mistake: Option<&'a Mistake>,
    limits: TestLimits,
}

/// A report on each test of each function.
pub(crate) fn test_reports(
    all: &[FunctionResults],
    known: &[Mistake],
    limits: TestLimits,
) -> Vec<TestReport> {
    let mut reports = Vec::new();
    for results in all {
        let function = results.function;
        let failing_base = all
            .iter()
            .find(|other| other.is_base_of(function) && other.has_failed());
        let context = Context {
            results,
            mistake: mistakes::recognise(known, results),
            limits,
        };
        for (test, outcome) in &results.outcomes {
            reports.push(match (outcome, failing_base) {
                (TestOutcome::Passed(_), _) => bare(function, test, TestStatus::Passed, None),
                (TestOutcome::Todo(_), _) => todo(
                    function,
                    test,
                    outcome.call_failure().and_then(CallFailure::location),
                ),
                (_, Some(base)) => blocked(
                    function,
                    test,
                    &format!("{}, which it may call", base.function.name()),
                ),
                (TestOutcome::Skipped(earlier), None) => {
                    blocked(function, test, &format!("the test {earlier}"))
                }
                (TestOutcome::Failed(_, call), None) => failed(&context, test, call),
            });
        }
    }
    reports
}

/// The reports on a stub that nobody has touched.
pub(crate) fn untouched(exercise: &Exercise, tests: &[Test]) -> Vec<TestReport> {
    let mut reports = Vec::new();
    for function in &exercise.functions {
        let own = tests
            .iter()
            .filter(|test| test.function == function.tested().name);
        reports.extend(own.map(|test| todo(function, test, None)));
    }
    reports
}

fn bare(
    function: &Function,
    test: &Test,
    status: TestStatus,
    message: Option<Message>,
) -> TestReport {
    TestReport {
        name: test.name.clone(),
        function: function.name().to_string(),
        status,
        message,
        ..TestReport::default()
    }
}

fn todo(function: &Function, test: &Test, location: Option<&Location>) -> TestReport {
    let message = Message::new(format!("{} reaches a todo!()", function.name()));
    TestReport {
        location: location.cloned(),
        ..bare(function, test, TestStatus::Todo, Some(message))
    }
}

fn blocked(function: &Function, test: &Test, cause: &str) -> TestReport {
    let message = Message::new(format!(
        "{} waits on {cause}. Fix that first",
        function.name()
    ));
    bare(function, test, TestStatus::Blocked, Some(message))
}

fn failed(context: &Context, test: &Test, call: &FailingCall) -> TestReport {
    let function = context.results.function;
    let failure = call.result.as_ref().err();
    let mut message = match &call.result {
        Ok(actual) => answered_wrongly(context, call, actual),
        Err(failure) => did_not_answer(context, test, call, failure),
    };
    if let Some(mistake) = context.mistake {
        message.notes.push(mistake.says.clone());
        message.helps = vec![mistake.asks.clone()];
    } else if call.is_exact_call
        && call.passes_alone()
        && !failure.is_some_and(CallFailure::is_timeout)
    {
        message.notes = vec!["the same call, made alone, gave the right answer".to_string()];
        let help = "does it keep something from earlier calls, in a `static`, or depend on chance?";
        message.helps = vec![help.to_string()];
    }

    let mut report = TestReport {
        cause: failure.map_or(Some(Cause::WrongAnswer), CallFailure::cause),
        mistake: context.mistake.map(|mistake| NamedMistake {
            id: mistake.id.clone(),
            says: mistake.says.clone(),
            asks: mistake.asks.clone(),
        }),
        actual: call.result.as_ref().ok().map(rust_text::value),
        output: printed(call),
        location: failure.and_then(CallFailure::location).cloned(),
        is_simplest: context
            .results
            .simplest()
            .is_some_and(|other| ptr::eq(other, call)),
        ..bare(function, test, TestStatus::Failed, None)
    };
    if call.is_exact_call {
        let text = |style| rust_text::call(function.tested(), &call.arguments, style);
        report.call = Some(CallText {
            pasteable: text(Style::Pasteable),
            brief: text(Style::Brief),
            title: text(Style::Title),
        });
        report.expected = Some(rust_text::expected(&call.expected));
        let board = call
            .arguments
            .iter()
            .chain(&call.result)
            .find_map(Value::board);
        report.board = board
            .filter(|board| board.size() <= LARGEST_DRAWN)
            .map(message::rows);
    }
    let details = [
        report
            .call
            .as_ref()
            .map(|call| Detail::Call(call.pasteable.clone())),
        report.expected.clone().map(Detail::Expected),
        report.actual.clone().map(Detail::Actual),
    ];
    message.details.splice(..0, details.into_iter().flatten());
    report.message = Some(message);
    report
}

fn printed(call: &FailingCall) -> Option<String> {
    let ellipsis = if call.rerun.is_output_cut { "…" } else { "" };
    let output = format!("{}{ellipsis}", call.rerun.output);
    (!output.is_empty()).then_some(output)
}

fn answered_wrongly(context: &Context, call: &FailingCall, actual: &Value) -> Message {
    let results = context.results;
    let mut message = wrong_answer(results.function, &call.arguments, &call.expected, actual);
    let sizes = Sizes::of(results);
    message.pictures.extend(sizes.counts());
    if context.mistake.is_some() {
        return message;
    }
    message.notes.extend(threat_findings(results));
    message.notes.extend(sizes.findings());
    if actual.board().is_none()
        && let Some(places) = mistakes::never_removes(results)
    {
        message = message.note(format!(
            "it called `place` {places} times here, and `remove` never"
        ));
    }
    // One stuck loop explains both: it sees a piece again and again, or nothing for ever.
    if results.function.is_threat() && results.has_hung() {
        message = message
            .note("on another board it was still running when its time was up")
            .help("does every turn of each loop move on to another square?");
    }
    message
        .help("follow your code by hand for this call. Where does it part from what you expected?")
}

/// A finding must hold for every failure, so there is none if a test was cut short.
fn threat_findings(results: &FunctionResults) -> Vec<String> {
    let mut patterns = AnswerPatterns::new(results.function.kind.line());
    for (_, outcome) in &results.outcomes {
        match outcome.run() {
            Some(run) if run.call_failure.is_none() => patterns.merge(&run.patterns),
            _ => return Vec::new(),
        }
    }
    patterns.findings()
}

fn did_not_answer(
    context: &Context,
    test: &Test,
    call: &FailingCall,
    failure: &CallFailure,
) -> Message {
    let function = context.results.function;
    let mut message = call_failure(function.name(), failure, context.limits);
    if call.is_exact_call {
        message
            .pictures
            .extend(given_board(function, &call.arguments));
    }
    if matches!(failure, CallFailure::Panic(..)) && context.mistake.is_none() {
        message.notes.extend(Sizes::of(context.results).findings());
    }
    if !failure.is_timeout() {
        return message;
    }
    if let Some(progress) = Sizes::of(context.results).progress() {
        message.notes.insert(0, progress);
        if *failure == CallFailure::Busy {
            message = message.help(function.slow_help.as_deref().unwrap_or(
                "does the search give up on a board as soon as two pieces clash, and \
                 try each set of squares in one order only?",
            ));
        }
    } else if test.length > 1 {
        let calls = counted(test.length, "call");
        message.notes.insert(
            0,
            format!("it had answered {} of this test's {calls}", call.answered),
        );
    }
    message
}
