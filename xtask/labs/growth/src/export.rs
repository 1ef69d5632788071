//! The measurements as a chart, and as CSV.

use queens_chart::{Chart, Point, Series};

use crate::arguments::Cost;
use crate::measure::Curve;

const CSV_HEADER: &str = "function,whose,n,board_calls,cpu_ms,status";

/// A line for each size. The size that gave no answer has one too, with no costs.
pub fn csv(curves: &[Curve]) -> String {
    let mut lines = vec![CSV_HEADER.to_string()];
    for curve in curves {
        let start = format!("{},{}", curve.name(), curve.whose);
        for sample in &curve.samples {
            let (n, calls, ms) = (sample.n, sample.calls, sample.seconds * 1e3);
            lines.push(format!("{start},{n},{calls},{ms:.6},ok"));
        }
        lines.extend(
            curve
                .stop
                .iter()
                .map(|(n, mishap)| match mishap.is_timeout() {
                    true => format!("{start},{n},,,past_budget"),
                    false => format!("{start},{n},,,failed"),
                }),
        );
    }
    lines.join("\n")
}

/// With no `cost`, it shows the calls on `Board` if every curve has some, and else the time.
pub fn chart(title: &str, curves: &[Curve], cost: Option<Cost>) -> Chart {
    let cost = cost.unwrap_or(match curves.iter().all(Curve::uses_board) {
        true => Cost::Calls,
        false => Cost::Time,
    });
    let (y_label, per_unit) = match cost {
        Cost::Calls => ("calls on Board", 1.0),
        Cost::Time => ("CPU time in ms", 1e3),
    };
    let series = |curve: &Curve| Series {
        name: format!("{} ({})", curve.name(), curve.whose),
        points: (curve.points(cost).into_iter())
            .map(|(n, amount)| Point::new(n, amount * per_unit))
            .collect(),
    };
    Chart {
        title: format!("How {title} grows"),
        x_label: "n".to_string(),
        y_label: y_label.to_string(),
        series: curves.iter().map(series).collect(),
    }
}
