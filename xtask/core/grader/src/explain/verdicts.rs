//! From how a function's tests went to what the report says of each.

use course::{Function, Limits};
use marking::Survey;
use protocol::{Test, Value};

use super::drawing::LARGEST_DRAWN;
use super::sizes::Sizes;
use super::text::counted;
use super::{Message, mishap, rust_text, wrong};
use crate::mistakes::{self, Mistake};
use crate::report::{Cause, Location, TestReport, TestStatus};
use crate::run::Mishap;
use crate::run::series::{Run, Series};
use crate::run::trial::Failure;

/// All that the explanation of one function draws on.
pub(crate) struct Context<'a> {
    pub(crate) series: &'a Series<'a>,
    pub(crate) mistake: Option<&'a Mistake>,
    /// A failing function that this one may call.
    pub(crate) waits_on: Option<&'a str>,
    pub(crate) limits: Limits,
}

pub(crate) fn reports(context: &Context) -> Vec<TestReport> {
    let function = context.series.function;
    let report = |(test, run): &(&Test, Run)| match (run, context.waits_on) {
        (Run::Passed(_), _) => bare(function, test, TestStatus::Passed, None),
        (Run::Todo(_), _) => todo(function, test, run.mishap().and_then(Mishap::location)),
        (_, Some(base)) => blocked(function, test, &format!("{base}, which it may call")),
        (Run::Skipped(earlier), _) => blocked(function, test, &format!("the test {earlier}")),
        (Run::Failed(_, failure), None) => failed(context, test, failure),
    };
    context.series.runs.iter().map(report).collect()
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
        message: message.map(|message| message.to_string()),
        ..TestReport::default()
    }
}

pub(crate) fn todo(function: &Function, test: &Test, location: Option<&Location>) -> TestReport {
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

fn failed(context: &Context, test: &Test, failure: &Failure) -> TestReport {
    let function = context.series.function;
    let Failure {
        arguments,
        expected,
        result,
        ..
    } = failure;
    let mut message = match result {
        Ok(actual) => wrong_answer(context, failure, actual),
        Err(mishap) => no_answer(context, test, failure, mishap),
    };
    if let Some(mistake) = context.mistake {
        message.notes.push(mistake.says.clone());
        message.helps = vec![mistake.asks.clone()];
    }
    if failure
        .again
        .result
        .as_ref()
        .is_ok_and(|answer| expected.accepts(answer))
        && failure.is_pinned
        && context.mistake.is_none()
        && !result.as_ref().is_err_and(Mishap::is_timeout)
    {
        message.notes = vec!["the same call, made alone, gave the right answer".to_string()];
        let help = "does it keep something from earlier calls, in a `static`, or depend on chance?";
        message.helps = vec![help.to_string()];
    }

    let call = failure
        .is_pinned
        .then(|| rust_text::call(function.tested(), arguments));
    let expected = failure.is_pinned.then(|| rust_text::expected(expected));
    let actual = result.as_ref().ok().map(rust_text::value);
    let details = [
        ("call", &call),
        ("expected", &expected),
        ("actual", &actual),
    ];
    let details = details.map(|(label, text)| Some(rust_text::detail(label, text.as_ref()?)));
    message.details.splice(..0, details.into_iter().flatten());

    let board = arguments.iter().chain(result).find_map(Value::board);
    let board = board.filter(|board| failure.is_pinned && board.size() <= LARGEST_DRAWN);
    let mishap = result.as_ref().err();
    let cut = if failure.again.is_output_cut {
        "…"
    } else {
        ""
    };
    let output = format!("{}{cut}", failure.again.output);
    TestReport {
        cause: mishap.map_or(Some(Cause::WrongAnswer), Mishap::cause),
        board: board.map(rust_text::rows),
        mistake: context.mistake.map(|mistake| mistake.id.clone()),
        call,
        expected,
        actual,
        output: Some(output).filter(|output| !output.is_empty()),
        location: mishap.and_then(Mishap::location).cloned(),
        simplest: context
            .series
            .simplest()
            .is_some_and(|other| std::ptr::eq(other, failure)),
        ..bare(function, test, TestStatus::Failed, Some(message))
    }
}

fn wrong_answer(context: &Context, failure: &Failure, actual: &Value) -> Message {
    let series = context.series;
    let mut message = wrong::answer(
        series.function,
        &failure.arguments,
        &failure.expected,
        actual,
    );
    let sizes = Sizes::of(series);
    message.pictures.extend(sizes.table());
    if context.mistake.is_none() {
        message.notes.extend(threat_findings(series));
        message.notes.extend(sizes.findings());
        if let Some(places) = mistakes::never_removes(series).filter(|_| actual.board().is_none()) {
            let note = format!("it called `place` {places} times here, and `remove` never");
            message.notes.push(note);
        }
        // One stuck loop explains both: it sees a piece again and again, or nothing for ever.
        if series.function.line.is_some() && series.has_hung() {
            message = message
                .note("on another board it was still running when its time was up")
                .help("does every turn of each loop move on to another square?");
        }
        message = message.help(
            "follow your code by hand for this call. Where does it part from what you expected?",
        );
    }
    message
}

/// A finding must hold for every failure, so there is none if a test was cut short.
fn threat_findings(series: &Series) -> Vec<String> {
    let mut survey = Survey::new(series.function.line);
    for (_, run) in &series.runs {
        match run.trial() {
            Some(trial) if trial.mishap.is_none() => survey.merge(&trial.survey),
            _ => return Vec::new(),
        }
    }
    survey.findings()
}

fn no_answer(context: &Context, test: &Test, failure: &Failure, mishap: &Mishap) -> Message {
    let function = context.series.function;
    let mut message = mishap::explain(function.name(), mishap, context.limits);
    if failure.is_pinned {
        message
            .pictures
            .extend(wrong::question(function, &failure.arguments));
    }
    if matches!(mishap, Mishap::Panic(..)) && context.mistake.is_none() {
        message.notes.extend(Sizes::of(context.series).findings());
    }
    if mishap.is_timeout() {
        let progress = Sizes::of(context.series).progress();
        if progress.is_some() && *mishap == Mishap::Busy {
            let help = function.slow_help.as_deref().unwrap_or(
                "does the search give up on a board as soon as two pieces clash, and \
                 try each set of squares in one order only?",
            );
            message.helps.push(help.to_string());
        }
        let calls = counted(test.length, "call");
        let within = format!(
            "it had answered {} of this test's {calls}",
            failure.answered
        );
        message
            .notes
            .splice(..0, progress.or((test.length > 1).then_some(within)));
    }
    message
}
