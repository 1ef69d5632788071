//! The chart as an SVG image.

use term::text::xml_escaped;

use crate::axis::Axis;
use crate::{Chart, PAST_BUDGET, Point, Series};

/// Each series' marker, as a path from its centre, and the dashes of its line.
const STYLES: [(&str, &str); 6] = [
    ("m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", "none"),
    ("m-3.5-3.5h7v7h-7z", "7 4"),
    ("m0-5l4.5 8h-9z", "2 3"),
    ("m0-5l5 5l-5 5l-5-5z", "9 3 2 3"),
    ("m0 5l4.5-8h-9z", "13 4"),
    ("m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z", "4 4"),
];
const ARROW: &str = "m0-7v-11m-3 4l3-4l3 4";

const WIDTH: f64 = 800.0;
const LEFT: f64 = 84.0;
const RIGHT: f64 = WIDTH - 32.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = 424.0;
const LEGEND_TOP: f64 = BOTTOM + 72.0;
const LINE_HEIGHT: f64 = 24.0;
/// A generous guess, since only the viewer knows the font.
const CHARACTER_WIDTH: f64 = 8.0;

pub fn draw(chart: &Chart) -> String {
    let (x_axis, y_axis) = chart.axes(12, 10);
    let plot = Plot { x_axis, y_axis };
    let mut parts = plot.axes(chart);
    for (position, series) in chart.series.iter().enumerate() {
        parts.push(plot.series(series, position % STYLES.len()));
    }
    let height = legend(chart, &mut parts) + LINE_HEIGHT;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="14">
<title>{title}</title>
<style>
{style}</style>
<rect class="paper" width="100%" height="100%"/>
<text x="{LEFT}" y="30" font-size="18" font-weight="bold">{title}</text>
{parts}
</svg>
"#,
        title = xml_escaped(&chart.title),
        style = include_str!("svg.css"),
        parts = parts.join("\n"),
    )
}

struct Plot {
    x_axis: Axis,
    y_axis: Axis,
}

impl Plot {
    fn x(&self, value: f64) -> f64 {
        LEFT + self.x_axis.fraction(value) * (RIGHT - LEFT)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - self.y_axis.fraction(value) * (BOTTOM - TOP)
    }

    fn place(&self, point: &Point) -> String {
        format!("{:.1} {:.1}", self.x(point.x), self.y(point.y))
    }

    fn axes(&self, chart: &Chart) -> Vec<String> {
        let mut parts = Vec::new();
        for tick in &self.y_axis.ticks {
            let y = self.y(tick.value);
            parts.push(path(
                "grid",
                &format!("{LEFT} {y:.1}"),
                &format!("H{RIGHT}"),
            ));
            parts.push(text(LEFT - 10.0, y + 5.0, "end", &tick.label));
        }
        for tick in &self.x_axis.ticks {
            let x = self.x(tick.value);
            parts.push(path(
                "grid",
                &format!("{x:.1} {TOP}"),
                &format!("V{BOTTOM}"),
            ));
            parts.push(text(x, BOTTOM + 22.0, "middle", &tick.label));
        }
        parts.push(text(
            (LEFT + RIGHT) / 2.0,
            BOTTOM + 44.0,
            "middle",
            &chart.x_label,
        ));
        let y_label = format!("{} (log scale)", chart.y_label);
        let y_label = text(-(TOP + BOTTOM) / 2.0, 20.0, "middle", &y_label);
        parts.push(format!(r#"<g transform="rotate(-90)">{y_label}</g>"#));
        parts
    }

    fn series(&self, series: &Series, style: usize) -> String {
        let (marker, _) = STYLES[style];
        let places: Vec<_> = series.drawable().map(|point| self.place(point)).collect();
        let mut markers = String::new();
        for (point, place) in series.drawable().zip(&places) {
            if point.past_budget {
                markers += &(path("past", place, marker) + &path("arrow", place, ARROW));
            } else {
                markers += &path("point", place, marker);
            }
        }
        line(style, &places.join(" "), &markers)
    }
}

/// Adds the legend, and returns the height of its last line.
fn legend(chart: &Chart, parts: &mut Vec<String>) -> f64 {
    let (mut x, mut y) = (LEFT, LEGEND_TOP);
    for (position, series) in chart.series.iter().enumerate() {
        let style = position % STYLES.len();
        let width = 68.0 + series.name.chars().count() as f64 * CHARACTER_WIDTH;
        if x > LEFT && x + width > WIDTH {
            (x, y) = (LEFT, y + LINE_HEIGHT);
        }
        let marker = path("point", &format!("{} {y}", x + 22.0), STYLES[style].0);
        parts.push(line(style, &format!("{x} {y} {} {y}", x + 44.0), &marker));
        parts.push(text(x + 52.0, y + 5.0, "start", &series.name));
        x += width;
    }
    if chart.has_past_budget() {
        y += LINE_HEIGHT;
        parts.push(path(
            "arrow",
            &format!("{} {}", LEFT + 22.0, y + 12.0),
            ARROW,
        ));
        parts.push(text(LEFT + 52.0, y + 5.0, "start", PAST_BUDGET));
    }
    if let Some(note) = chart.left_out_note() {
        y += LINE_HEIGHT;
        parts.push(text(LEFT, y + 5.0, "start", &note));
    }
    y
}

fn line(style: usize, places: &str, markers: &str) -> String {
    let (_, dashes) = STYLES[style];
    format!(
        r#"<g class="s{style}"><polyline class="line" stroke-dasharray="{dashes}" points="{places}"/>{markers}</g>"#
    )
}

fn path(class: &str, start: &str, shape: &str) -> String {
    format!(r#"<path class="{class}" d="M{start}{shape}"/>"#)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = xml_escaped(words);
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}
