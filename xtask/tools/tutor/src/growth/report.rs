//! One function's table, and what it shows, in words.

use std::collections::BTreeSet;

use course::TestLimits;
use grader::explain;
use term::text::{labelled, wrapped};

use super::arguments::Cost;
use super::fit::{Growth, Precision, fit};
use super::measure::{Curve, Sample};
use super::units;

const CALLS_WIDTH: usize = 16;
const TIME_WIDTH: usize = 13;

/// `curves` are of one function: the student's, and then the solution's if there is one.
pub fn section(curves: &[Curve], limits: TestLimits) -> String {
    let subject = curves[0].subject;
    let name = subject.function.name();
    let mut parts = vec![match subject.question() {
        Some(question) => wrapped(&format!("{name}, {question}")),
        None => format!("{name}(n)"),
    }];
    parts.push(table(curves));
    parts.extend(curves.iter().map(|curve| findings(curve, limits)));
    parts.join("\n\n")
}

fn table(curves: &[Curve]) -> String {
    let row = |first: &str, calls: &dyn Fn(&Curve) -> String, time: &dyn Fn(&Curve) -> String| {
        let calls = curves
            .iter()
            .map(|curve| format!("{:>CALLS_WIDTH$}", calls(curve)));
        let times = curves
            .iter()
            .map(|curve| format!("{:>TIME_WIDTH$}", time(curve)));
        let line = format!("{first:>5}{}", calls.chain(times).collect::<String>());
        line.trim_end().to_string()
    };
    let whose = |curve: &Curve| curve.whose.to_string();
    let mut lines = vec![
        row("", &|_| "Board calls".into(), &|_| "CPU time".into()),
        row("n", &whose, &whose),
    ];
    let mut sizes = BTreeSet::new();
    for curve in curves {
        sizes.extend(curve.samples.iter().map(|sample| sample.n));
        sizes.extend(curve.stop.iter().map(|(n, _)| *n));
    }
    for n in sizes {
        lines.push(row(
            &n.to_string(),
            &|curve| cell(curve, n, |sample| units::exact(sample.calls)),
            &|curve| cell(curve, n, |sample| units::time(sample.seconds)),
        ));
    }
    lines.join("\n")
}

fn cell(curve: &Curve, n: usize, show: fn(&Sample) -> String) -> String {
    match (
        curve.samples.iter().find(|sample| sample.n == n),
        &curve.stop,
    ) {
        (Some(sample), _) => show(sample),
        (_, Some((at, failure))) if *at == n && failure.is_timeout() => "past budget".into(),
        (_, Some((at, _))) if *at == n => "failed".into(),
        _ => String::new(),
    }
}

fn findings(curve: &Curve, limits: TestLimits) -> String {
    let (by_calls, call_trend) = fit(&curve.points(Cost::Calls), Precision::COUNTED);
    let (by_time, time_trend) = fit(&curve.points(Cost::Time), Precision::TIMED);
    let by_calls = if curve.uses_board() || curve.samples.is_empty() {
        in_words(by_calls)
    } else {
        "it makes no calls on Board, so only time can tell".to_string()
    };
    let mut lines = vec![
        format!("{}:", curve.whose),
        labelled("  by calls: ", &by_calls),
        labelled("  by time:  ", &in_words(by_time)),
    ];
    for n in time_trend
        .or(call_trend)
        .iter()
        .flat_map(|trend| trend.next_sizes())
    {
        let calls = call_trend.map(|trend| format!("{} calls", units::roughly(trend.forecast(n))));
        let time = time_trend.map(|trend| units::time(trend.forecast(n)));
        let costs = calls
            .into_iter()
            .chain(time)
            .collect::<Vec<_>>()
            .join(" and ");
        lines.push(format!("  n = {n} would take about {costs}"));
    }
    lines.extend(why_it_stopped(curve, limits).map(|why| labelled("  ", &why)));
    lines.join("\n")
}

/// If it did not get to the last size.
pub fn why_it_stopped(curve: &Curve, limits: TestLimits) -> Option<String> {
    let (n, failure) = curve.stop.as_ref()?;
    let name = curve.name();
    Some(if failure.is_timeout() {
        format!("the budget ran out at n = {n}. A larger --budget gives it longer")
    } else {
        format!(
            "at n = {n}, {}",
            explain::call_failure(name, failure, &curve.work, limits).fact
        )
    })
}

fn in_words(growth: Growth) -> String {
    match growth {
        Growth::Polynomial(0) => "constant: a larger n costs no more".into(),
        Growth::Polynomial(degree) => {
            let power = match degree {
                1 => "n".into(),
                2 => "n²".into(),
                3 => "n³".into(),
                _ => format!("n^{degree}"),
            };
            let factor = 2_u64.saturating_pow(degree);
            format!("grows like {power}: doubling n costs {factor} times as much")
        }
        Growth::Exponential(base) => {
            format!("exponential: each step in n costs {base:.1} times as much")
        }
        Growth::Factorial => "factorial: each step in n multiplies it by more than the last".into(),
        Growth::Fractional(exponent) => {
            format!("cannot tell: near n^{exponent:.1}, which is no whole power of n")
        }
        Growth::ExponentialOrFactorial(factor) => format!(
            "exponential or factorial: these sizes cannot tell which. Each step in n \
             costs about {factor:.1} times as much"
        ),
        Growth::Ambiguous => "cannot tell: more than one kind of growth fits".into(),
        Growth::Irregular => "cannot tell: the cost follows no steady curve".into(),
        Growth::TooFewSizes => "cannot tell: too few sizes were measured".into(),
    }
}
