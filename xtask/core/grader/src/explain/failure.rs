//! The report on one test that failed.

use course::{Exercise, Function, Kind, TestLimits, Work};
use marking::AnswerPatterns;
use protocol::Value;
use term::text::counted;

use super::call_failure::call_failure;
use super::rust_text::{self, Style};
use super::sizes::Sizes;
use super::wrong_answer::{given, wrong_answer};
use super::{facts, replay, tasks};
use crate::evidence::{Diagnosis, Fact, Failure};
use crate::fact_kind::FactKind;
use crate::message::{self, Detail, Evidence, LARGEST_DRAWN, Message, Picture};
use crate::mistakes::Mistake;
use crate::report::{CallText, Cause, Location, NamedMistake, TestReport, TestStatus};
use crate::run::{CallFailure, FailingCall, FunctionResults, TestOutcome};

/// All that the explanation of one function draws on.
pub(super) struct Context<'a> {
    pub(super) exercise: &'a Exercise,
    pub(super) work: &'a Work,
    pub(super) diagnosis: &'a Diagnosis<'a>,
    pub(super) mistake: Option<&'a Mistake>,
    pub(super) limits: TestLimits,
}

pub(super) fn report(context: &Context, failure: &Failure) -> TestReport {
    let (function, call) = (context.diagnosis.results.function, failure.call);
    let call_failure = call.result.as_ref().err();
    let (message, evidence) = explanation(context, failure);
    let mut report = TestReport {
        name: failure.test.name.clone(),
        function: function.name().to_string(),
        status: TestStatus::Failed,
        cause: call_failure.map_or(Some(Cause::WrongAnswer), CallFailure::cause),
        message: Some(message),
        evidence,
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
        is_simplest: context.diagnosis.failures[0].test.name == failure.test.name,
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

/// The message, which shows the most telling facts, and then all of the facts.
fn explanation(context: &Context, failure: &Failure) -> (Message, Vec<Evidence>) {
    let (results, call) = (context.diagnosis.results, failure.call);
    let mut evidence = Vec::new();
    let mut message = match &call.result {
        Ok(actual) => answered_wrongly(results, call, actual),
        Err(call_failure) => did_not_answer(context, failure, call_failure),
    };
    if let Err(CallFailure::Panic(words, Some(site))) = &call.result {
        let excerpt = facts::excerpt(site, context.work);
        message.pictures.insert(0, Picture::Line(excerpt.clone()));
        evidence.push(Evidence {
            kind: None,
            says: format!("it panicked: {words}"),
            excerpt: Some(excerpt),
        });
    }
    evidence.extend(
        failure
            .facts
            .iter()
            .map(|fact| facts::evidence(fact, context.work)),
    );
    let findings = findings(results, call);
    let plain_facts = if call.result.is_ok() {
        [&message.notes[..], &findings].concat()
    } else {
        findings.clone()
    };
    evidence.extend(plain_facts.into_iter().map(|says| Evidence {
        kind: None,
        says,
        excerpt: None,
    }));

    let own_question = message.helps.clone();
    facts::show_facts(&mut message, &failure.facts, context.work);
    let leading = facts::leading(&failure.facts);
    let panic_site = call.result.as_ref().err().and_then(CallFailure::site);
    let is_elsewhere =
        |fact: &Fact| fact.kind == FactKind::Warning && fact.site.as_ref() != panic_site;
    // A warning may be about something else. What a panic means is certain.
    if !own_question.is_empty()
        && leading.is_some_and(is_elsewhere)
        && is_certain(results.function, call)
    {
        message.helps = own_question;
    }
    match context.mistake.filter(|mistake| mistake.explains(failure)) {
        Some(mistake) => {
            message.notes.push(mistake.says.clone());
            if leading.is_none_or(|fact| mistake.asks_better_than(fact)) {
                message.helps = vec![mistake.asks.clone()];
            }
        }
        None => message.notes.extend(findings),
    }
    message.notes.splice(..0, other_trouble(context, failure));
    message.details.splice(..0, details(results.function, call));
    if message.helps.is_empty() {
        message = message.help(open_question(results.function));
    }
    (message, evidence)
}

/// Whether the message's own question is about what certainly went wrong.
fn is_certain(function: &Function, call: &FailingCall) -> bool {
    matches!(call.result, Err(CallFailure::Panic(..)))
        || (call.result.is_ok() && matches!(function.kind, Kind::Task(_)))
}

fn open_question(function: &Function) -> &'static str {
    match function.kind {
        Kind::Threat(_) => {
            "what is special about this board and its size, and which of your ranges or conditions depends on that?"
        }
        Kind::Find(_) | Kind::Count(_) => {
            "for this n, which placement does your code miss, or accept although it is none?"
        }
        Kind::Task(_) | Kind::Other => {
            "which line first gives a variable a value that you did not expect?"
        }
    }
}

/// The call and its answers, unless the message has said them already.
fn details(function: &Function, call: &FailingCall) -> Vec<Detail> {
    let is_told_as_a_task = tasks::told(function, &call.arguments).is_some();
    if !call.is_exact_call || (is_told_as_a_task && function.driver.is_some()) {
        return Vec::new();
    }
    let mut details = Vec::new();
    if call.result.is_err() || function.kind.piece().is_none() {
        details.push(Detail::Call(rust_text::call(
            function.tested(),
            &call.arguments,
            Style::Pasteable,
        )));
    }
    if matches!(function.kind, Kind::Task(_) | Kind::Other) && !is_told_as_a_task {
        details.push(Detail::Expected(rust_text::expected(&call.expected)));
        details.extend(
            call.result
                .iter()
                .map(|actual| Detail::Actual(rust_text::value(actual))),
        );
    }
    details
}

fn printed(call: &FailingCall) -> Option<String> {
    let ellipsis = if call.rerun.is_output_cut { "…" } else { "" };
    let output = format!("{}{ellipsis}", call.rerun.output);
    (!output.is_empty()).then_some(output)
}

fn answered_wrongly(results: &FunctionResults, call: &FailingCall, actual: &Value) -> Message {
    let mut message = wrong_answer(results.function, &call.arguments, &call.expected, actual);
    if call.passes_alone() {
        return only_after_other_calls(message);
    }
    message.pictures.extend(Sizes::of(results).counts());
    message
}

fn only_after_other_calls(message: Message) -> Message {
    Message {
        notes: Vec::new(),
        helps: Vec::new(),
        ..message
    }
    .note("that was after other calls. Made alone, the same call gave the right answer")
    .help("does it keep something from earlier calls, in a `static`, or depend on chance?")
}

fn did_not_answer(context: &Context, failure: &Failure, cause: &CallFailure) -> Message {
    let (results, call) = (context.diagnosis.results, failure.call);
    let function = results.function;
    let mut message = call_failure(function.name(), cause, context.work, context.limits);
    if call.is_exact_call {
        message.pictures.extend(given(function, &call.arguments));
        if call.passes_alone() && !cause.is_timeout() {
            return only_after_other_calls(message);
        }
    }
    if !matches!(cause, CallFailure::Busy(_)) {
        return message;
    }
    if call.is_endless() {
        message.notes = vec!["a call this small should take only a few steps".to_string()];
    } else if let Some(progress) = Sizes::of(results).progress() {
        message.notes.insert(0, progress);
        let usual = context.exercise.is_about_boards().then_some(
            "does the search give up on a board as soon as two pieces clash, and \
             try each set of squares in one order only?",
        );
        message
            .helps
            .extend(function.slow_help.as_deref().or(usual).map(String::from));
    } else if failure.test.length > 1 {
        let calls = counted(failure.test.length, "call");
        message.notes.insert(
            0,
            format!("it had answered {} of this test's {calls}", call.answered),
        );
    }
    message
}

/// What is true of all the function's answers.
fn findings(results: &FunctionResults, call: &FailingCall) -> Vec<String> {
    match &call.result {
        _ if call.passes_alone() => Vec::new(),
        Ok(_) => [
            threat_findings(results),
            Sizes::of(results).findings(results.function.kind),
        ]
        .concat(),
        Err(CallFailure::Panic(..)) => Sizes::of(results).extent().into_iter().collect(),
        Err(_) => Vec::new(),
    }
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

/// What mending this failure will not mend: a hang, and the special case of size 0.
fn other_trouble(context: &Context, failure: &Failure) -> Vec<String> {
    let mut notes: Vec<String> = tests_not_run(context, failure).into_iter().collect();
    let is_of_size_0 = |failure: &Failure| marking::difficulty(&failure.call.arguments).0 == 0;
    let is_solver = context.diagnosis.results.function.kind.piece().is_some();
    if is_solver && !is_of_size_0(failure) && context.diagnosis.failures.iter().any(is_of_size_0) {
        notes.push(
            "it also fails for n = 0, where the empty board is the one placement".to_string(),
        );
    }
    notes
}

fn tests_not_run(context: &Context, failure: &Failure) -> Option<String> {
    let outcomes = &context.diagnosis.results.outcomes;
    let mut skipped = outcomes
        .iter()
        .filter(|(_, outcome)| matches!(outcome, TestOutcome::Skipped(_)));
    let not_run = counted(skipped.clone().count(), "test");
    let Some((test, outcome)) = outcomes.iter().find(|(_, outcome)| outcome.met_a_limit()) else {
        let (slow, _) = skipped.next()?;
        return Some(format!(
            "it was slow or stuck in the test {}, so {not_run} did not finish",
            slow.name
        ));
    };
    let what = match outcome.call_failure()? {
        CallFailure::StackOverflow => "ran out of stack".to_string(),
        CallFailure::Memory => "ran out of memory".to_string(),
        _ => "ran out of time".to_string(),
    };
    match (test.name == failure.test.name, skipped.next().is_some()) {
        (true, true) => Some(format!("because of that, {not_run} did not run")),
        (true, false) => None,
        (false, true) => Some(format!(
            "in the test {} it {what}, so {not_run} did not run",
            test.name
        )),
        (false, false) => Some(format!("in the test {} it {what}", test.name)),
    }
}
