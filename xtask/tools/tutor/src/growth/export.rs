//! The measurements as a chart, and as CSV.

use chart::{Chart, Point, Series};

use super::arguments::Cost;
use super::measure::Curve;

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
        lines.extend(curve.stop.iter().map(|(n, failure)| {
            if failure.is_timeout() {
                format!("{start},{n},,,past_budget")
            } else {
                format!("{start},{n},,,failed")
            }
        }));
    }
    lines.join("\n")
}

/// With no `cost`, it shows the calls on `Board` if every curve has some, and else the time.
pub fn chart(title: &str, curves: &[Curve], cost: Option<Cost>) -> Chart {
    let cost = cost.unwrap_or(if curves.iter().all(Curve::uses_board) {
        Cost::Calls
    } else {
        Cost::Time
    });
    let (y_label, per_unit) = match cost {
        Cost::Calls => ("calls on Board", 1.0),
        Cost::Time => ("CPU time in ms", 1e3),
    };
    let series = |curve: &Curve| Series {
        name: format!("{} ({})", curve.name(), curve.whose),
        points: curve
            .points(cost)
            .into_iter()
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
