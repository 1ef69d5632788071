//! Charts of how a cost grows: named series of points, with a logarithmic y axis.
//!
//! ```
//! use chart::{Chart, Point, Series};
//!
//! let points = (1..=20).map(|n| Point::new(n.into(), 2_f64.powi(n))).collect();
//! let chart = Chart {
//!     title: "Subsets of a set".into(),
//!     x_label: "n".into(),
//!     y_label: "subsets".into(),
//!     series: vec![Series { name: "2^n".into(), points }],
//! };
//! assert!(chart.to_terminal(80, 12).contains("1M"));
//! assert!(chart.to_svg().starts_with("<svg"));
//! ```

mod axis;
mod svg;
mod terminal;

use axis::Axis;

/// What to draw. All of its text is shown as text, whatever it holds.
#[derive(Clone, Debug)]
pub struct Chart {
    /// One line above the chart.
    pub title: String,
    /// What x is.
    pub x_label: String,
    /// What y is, with its unit.
    pub y_label: String,
    /// The first six each have a marker of their own. After that the markers repeat.
    pub series: Vec<Series>,
}

/// Points that belong together, in the order in which a line joins them.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// A point whose y is not above 0, or that is not finite, has no place on the
    /// axes. The chart says how many of those it left out.
    pub points: Vec<Point>,
}

/// One measurement.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// Its place on the linear axis.
    pub x: f64,
    /// Its place on the logarithmic axis.
    pub y: f64,
    /// The run was stopped, so the true y is higher.
    pub past_budget: bool,
}

impl Point {
    /// A measurement that ran to its end.
    pub fn new(x: f64, y: f64) -> Self {
        Self {
            x,
            y,
            past_budget: false,
        }
    }

    fn is_drawable(&self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.y > 0.0
    }
}

impl Series {
    fn drawable(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| point.is_drawable())
    }
}

const PAST_BUDGET: &str = "past its budget: the true value is higher";

impl Chart {
    /// Lines of at most `width` columns (but 40 at least), if the names fit in that.
    /// The plot takes about `height` of them: each power of ten gets whole lines.
    pub fn to_terminal(&self, width: usize, height: usize) -> String {
        terminal::draw(self, width.max(40), height.max(4))
    }

    /// An image that needs no other file, and follows the reader's light or dark theme.
    pub fn to_svg(&self) -> String {
        svg::draw(self)
    }

    fn drawable(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(Series::drawable)
    }

    fn axes(&self, most_x_steps: usize, most_y_steps: usize) -> (Axis, Axis) {
        (
            Axis::linear(self.drawable().map(|point| point.x), most_x_steps),
            Axis::logarithmic(self.drawable().map(|point| point.y), most_y_steps),
        )
    }

    fn has_past_budget(&self) -> bool {
        self.drawable().any(|point| point.past_budget)
    }

    fn left_out_note(&self) -> Option<String> {
        let all: usize = self.series.iter().map(|series| series.points.len()).sum();
        let left_out = all - self.drawable().count();
        (left_out > 0).then(|| format!("points off the log scale, not drawn: {left_out}"))
    }
}
