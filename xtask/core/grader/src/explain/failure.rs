//! The report on one test that failed.

use course::{Exercise, Function, Kind, TestLimits, Work, syntax};
use protocol::{Expected, Site, Test, Value};
use term::text::{sentence, shortened};

use super::call_failure::call_failure;
use super::rust_text::{self, Style};
use super::wrong_answer::{given, wrong_answer};
use super::{replay, tasks};
use crate::diagnosis::Diagnosis;
use crate::finding::{Finding, FindingKind};
use crate::message::{self, Count, Detail, Evidence, Excerpt, LARGEST_DRAWN, Message, Picture};
use crate::mistakes::{self, Mistake};
use crate::report::{CallText, Cause, Location, NamedMistake, TestReport, TestStatus};
use crate::run::{CallFailure, FailingCall, FunctionResults, TestOutcome};

/// About two rows of a screen.
const LONGEST_QUOTE: usize = 130;
const SLOW_SOLVER: &str = "Does your search give up on a board as soon as two pieces attack \
    each other? Does it try each set of squares in only one order?";

/// All that the explanation of one function draws on.
pub(super) struct Context<'a> {
    pub(super) exercise: &'a Exercise,
    pub(super) work: &'a Work,
    pub(super) diagnosis: &'a Diagnosis<'a>,
    pub(super) mistake: Option<&'a Mistake>,
    pub(super) limits: TestLimits,
}

pub(super) fn report(context: &Context, test: &Test, call: &FailingCall) -> TestReport {
    let function = context.diagnosis.results.function;
    let call_failure = call.result.as_ref().err();
    let is_simplest = context.diagnosis.failures[0].0.name == test.name;
    let finding = if is_simplest {
        context.diagnosis.finding.as_ref()
    } else {
        None
    };
    let kind = if call.passes_alone() {
        Some(FindingKind::KeepsState)
    } else {
        finding.map(|finding| finding.kind)
    };
    let mut report = TestReport {
        name: test.name.clone(),
        function: function.name().to_string(),
        status: TestStatus::Failed,
        cause: call_failure.map_or(Some(Cause::WrongAnswer), CallFailure::cause),
        message: Some(explanation(context, call, finding)),
        finding: kind.filter(|kind| kind.is_specific()),
        mistake: context.mistake.map(|mistake| NamedMistake {
            id: mistake.id.clone(),
            says: mistake.says.clone(),
            asks: mistake.asks.clone(),
        }),
        actual: call.result.as_ref().ok().map(rust_text::value),
        output: printed(call),
        location: call_failure
            .and_then(CallFailure::site)
            .map(|site| Location::new(site, context.work)),
        is_simplest,
        ..TestReport::default()
    };
    if call.is_exact_call {
        report.call = Some(CallText {
            pasteable: rust_text::call(function.tested(), &call.arguments, Style::Pasteable),
            title: tasks::title(function, &call.arguments),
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
        if !call.passes_alone() {
            report.replay = replay::arguments(context.exercise, function, &call.arguments);
        }
    }
    report
}

/// Chooses what a failure says. After what happened, it is the first of these that is known:
///
/// 1. the call fails only after other calls;
/// 2. the run breaks a rule;
/// 3. the function's answers are those of a known mistake;
/// 4. the line at which the call ended.
fn explanation(context: &Context, call: &FailingCall, finding: Option<&Finding>) -> Message {
    let (results, work) = (context.diagnosis.results, context.work);
    let function = results.function;
    let mut message = match &call.result {
        Err(failure) if !call.is_exact_call => {
            call_failure(function.name(), failure, work, context.limits)
        }
        result => what_happened(
            function,
            &call.arguments,
            Some(&call.expected),
            result,
            work,
            context.limits,
        ),
    };
    if call.passes_alone() && !call.result.as_ref().is_err_and(CallFailure::is_timeout) {
        return only_after_other_calls(message, context);
    }
    if let Some(finding) = finding {
        show_finding(&mut message, finding, work);
        if finding.kind.is_specific() {
            return message;
        }
    }
    message.pictures.extend(counts(results));
    // Many mistakes panic alike, so a panic's own line says more than a fingerprint can.
    let has_panicked = matches!(call.result, Err(CallFailure::Panic(..)));
    let is_explained = has_panicked && finding.is_some() && function.kind != Kind::Other;
    if let Some(mistake) = context.mistake.filter(|_| !is_explained) {
        message.notes.push(mistakes::as_note(&mistake.says));
        message.helps = vec![sentence(&mistake.asks)];
    } else if matches!(call.result, Err(CallFailure::Busy(_))) {
        let usual = function.kind.piece().map(|_| SLOW_SOLVER);
        message
            .helps
            .extend(function.slow_help.as_deref().or(usual).map(String::from));
    }
    message
}

/// The call, its outcome and its board. `result` must not be a right answer.
pub fn what_happened(
    function: &Function,
    arguments: &[Value],
    expected: Option<&Expected>,
    result: &Result<Value, CallFailure>,
    work: &Work,
    limits: TestLimits,
) -> Message {
    let is_a_task = tasks::task_call(function, arguments).is_some();
    let is_about_boards = function.is_threat() || function.kind.piece().is_some();
    let mut message = match (result, expected) {
        (Ok(actual), Some(expected)) => wrong_answer(function, arguments, expected, actual),
        (Ok(_), None) => Message::new(format!("{} gave an answer.", function.name())),
        (Err(failure), _) => {
            let call = if is_about_boards {
                tasks::title(function, arguments)
            } else {
                function.name().to_string()
            };
            let mut message = call_failure(&call, failure, work, limits);
            message.pictures.extend(given(function, arguments));
            message
                .evidence
                .extend(failure.site().map(|site| quote(site, String::new(), work)));
            message
        }
    };
    let mut details = Vec::new();
    if !is_a_task || function.driver.is_none() {
        details.push(Detail::Call(rust_text::call(
            function.tested(),
            arguments,
            Style::Pasteable,
        )));
    }
    if !is_about_boards && !is_a_task {
        details.extend(expected.map(|expected| Detail::Expected(rust_text::expected(expected))));
        details.extend(
            result
                .iter()
                .map(|actual| Detail::Actual(rust_text::value(actual))),
        );
    }
    message.details.splice(..0, details);
    message
}

/// Adds a finding to the message about its call.
pub fn show_finding(message: &mut Message, finding: &Finding, work: &Work) {
    let summary = (!finding.says.is_empty()).then(|| Evidence {
        says: finding.says.clone(),
        excerpt: None,
    });
    let lines = finding
        .quotes
        .iter()
        .map(|line| quote(&line.site, line.remark.clone(), work));
    message.evidence = summary.into_iter().chain(lines).collect();
    if let Some(scene) = &finding.scene {
        let scene_rows = message::rows(&scene.board);
        let mut marks = message
            .pictures
            .drain(..)
            .find_map(|picture| match picture {
                Picture::Board { rows, marks, .. } if rows == scene_rows => Some(marks),
                _ => None,
            })
            .unwrap_or_default();
        marks.pointed_at.clone_from(&scene.squares);
        message
            .pictures
            .push(Picture::board(&scene.board, marks, ""));
    }
    if !finding.table.is_empty() {
        message.pictures.push(Picture::Table(finding.table.clone()));
    }
    if finding.kind == FindingKind::Loops
        && let Some(panic) = message
            .details
            .iter()
            .position(|detail| matches!(detail, Detail::Panic(_)))
    {
        message.details.remove(panic);
        let call = message.fact.split(" panicked").next().unwrap_or_default();
        message.fact = format!("{call} kept going until a number overflowed.");
    }
    if finding.kind.is_specific() {
        message.notes.clear();
        message.helps.clear();
    }
    if message.helps.is_empty() {
        message.helps.push(finding.question.clone());
    }
}

fn quote(site: &Site, says: String, work: &Work) -> Evidence {
    let code = work
        .text_of(&site.file)
        .lines()
        .nth(site.line.saturating_sub(1));
    let excerpt = Excerpt {
        file: work.shown(&site.file),
        line: site.line,
        code: shortened(code.unwrap_or_default().trim(), LONGEST_QUOTE),
    };
    Evidence {
        says,
        excerpt: Some(excerpt),
    }
}

fn only_after_other_calls(mut message: Message, context: &Context) -> Message {
    let says =
        "That was after other calls. When the same call is made alone, it gives the right answer.";
    message.evidence = vec![Evidence {
        says: says.to_string(),
        excerpt: None,
    }];
    for file in context.work.file_names(context.exercise) {
        let tokens = syntax::tokens(context.work.text_of(&file));
        for token in tokens.iter().filter(|token| token.text == "static").take(2) {
            let site = Site {
                file: file.clone(),
                line: token.line,
            };
            let says = "A `static` keeps its value from one call to the next.".to_string();
            message.evidence.push(quote(&site, says, context.work));
        }
    }
    message.notes.clear();
    message.helps = vec![
        "What does your function keep from earlier calls? Or does it depend on chance?".to_string(),
    ];
    message
}

/// The student's counts beside the right ones, for a function that takes a size and gives a number.
fn counts(results: &FunctionResults) -> Option<Picture> {
    let mut counts = Vec::new();
    for (test, outcome) in results.outcomes.iter().filter(|(test, _)| test.length == 1) {
        let (arguments, expected) = marking::call_at(test, 0)?;
        let (&[Value::Number(n)], Expected::Exactly(Value::Number(expected))) =
            (&arguments[..], expected)
        else {
            return None;
        };
        let actual = match outcome {
            TestOutcome::Passed(_) => Some(expected),
            TestOutcome::Failed(_, call) => call
                .result
                .as_ref()
                .ok()
                .and_then(Value::number)
                .map(|count| count as u64),
            TestOutcome::Unfinished(_) | TestOutcome::Skipped(_) => None,
        };
        let has_failed = outcome.failing_call().is_some();
        counts.push(Count {
            n: n as usize,
            actual,
            expected,
            has_failed,
        });
    }
    counts.sort_by_key(|count| count.n);
    counts
        .iter()
        .any(|count| count.actual.is_some())
        .then_some(Picture::Counts(counts))
}

fn printed(call: &FailingCall) -> Option<String> {
    let ellipsis = if call.rerun.is_output_cut { "…" } else { "" };
    let output = format!("{}{ellipsis}", call.rerun.output);
    (!output.is_empty()).then_some(output)
}
