//! The chart as lines of text.

use colored::{Color, Colorize};
use term::text::printable;

use crate::axis::Axis;
use crate::{Chart, PAST_BUDGET};

const MARKERS: [(&str, Color); 6] = [
    ("o", Color::Blue),
    ("x", Color::Red),
    ("+", Color::Green),
    ("*", Color::Magenta),
    ("s", Color::Cyan),
    ("z", Color::Yellow),
];
const OVERLAP: &str = "#";
const ARROW: &str = "^";

/// The columns left of the y axis, enough for the longest label.
const MARGIN: usize = 7;
const COLUMNS_PER_X_TICK: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Empty,
    Series(usize),
    Overlap,
    Arrow,
}

pub fn draw(chart: &Chart, width: usize, height: usize) -> String {
    let room = width - MARGIN - 2;
    let (x_axis, y_axis) = chart.axes(room / COLUMNS_PER_X_TICK, height / 2);
    let y_steps = y_axis.ticks.len() - 1;
    let plot = Plot {
        // What is left over lets the last label stick out.
        last_column: room - 3,
        // The top row is for arrows alone.
        bottom_row: 1 + height / y_steps * y_steps,
        x_axis,
        y_axis,
    };
    let cells = plot.cells(chart);

    let mut lines = vec![
        printable(&chart.title).bold().to_string(),
        format!("{} (log scale)", printable(&chart.y_label)),
    ];
    for (row, cells) in cells.iter().enumerate() {
        let tick = plot
            .y_axis
            .ticks
            .iter()
            .find(|tick| plot.row(tick.value) == row);
        let (label, edge) = tick.map_or(("", '│'), |tick| (&tick.label, '┤'));
        let marks: String = cells.iter().map(|&cell| mark(cell)).collect();
        lines.push(format!("{label:>MARGIN$} {edge}{marks}"));
    }
    lines.extend(plot.x_axis_lines());
    lines.push(format!(
        "{:MARGIN$}  {:^room$}",
        "",
        printable(&chart.x_label)
    ));
    lines.extend(legend(
        chart,
        cells.concat().contains(&Cell::Overlap),
        width,
    ));
    lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

struct Plot {
    x_axis: Axis,
    y_axis: Axis,
    last_column: usize,
    bottom_row: usize,
}

impl Plot {
    fn column(&self, x: f64) -> usize {
        (self.x_axis.fraction(x) * self.last_column as f64).round() as usize
    }

    fn row(&self, y: f64) -> usize {
        self.bottom_row - (self.y_axis.fraction(y) * (self.bottom_row - 1) as f64).round() as usize
    }

    fn cells(&self, chart: &Chart) -> Vec<Vec<Cell>> {
        let mut cells = vec![vec![Cell::Empty; self.last_column + 1]; self.bottom_row + 1];
        for (position, series) in chart.series.iter().enumerate() {
            for point in series.drawable() {
                let cell = &mut cells[self.row(point.y)][self.column(point.x)];
                let is_alone = [Cell::Empty, Cell::Series(position)].contains(cell);
                *cell = if is_alone {
                    Cell::Series(position)
                } else {
                    Cell::Overlap
                };
            }
        }
        for point in chart.drawable().filter(|point| point.past_budget) {
            let column = self.column(point.x);
            let above = cells[..self.row(point.y)].iter_mut().rev();
            let mut above = above.map(|row| &mut row[column]);
            if let Some(cell) = above.find(|cell| matches!(cell, Cell::Empty | Cell::Arrow)) {
                *cell = Cell::Arrow;
            }
        }
        cells
    }

    fn x_axis_lines(&self) -> [String; 2] {
        let mut rule = vec!['─'; self.last_column + 1];
        let mut labels = String::new();
        let width = MARGIN + 2 + self.last_column + 3;
        for tick in &self.x_axis.ticks {
            let column = self.column(tick.value);
            let end = (MARGIN + 3 + column + tick.label.len() / 2).min(width);
            if end > labels.len() + tick.label.len() {
                rule[column] = '┬';
                labels += &format!("{:>1$}", tick.label, end - labels.len());
            }
        }
        [
            format!("{:MARGIN$} └{}", "", rule.into_iter().collect::<String>()),
            labels,
        ]
    }
}

fn mark(cell: Cell) -> String {
    match cell {
        Cell::Empty => " ".into(),
        Cell::Overlap => OVERLAP.into(),
        Cell::Arrow => ARROW.into(),
        Cell::Series(position) => {
            let (marker, color) = MARKERS[position % MARKERS.len()];
            marker.color(color).to_string()
        }
    }
}

fn legend(chart: &Chart, has_overlap: bool, width: usize) -> Vec<String> {
    let names = chart.series.iter().map(|series| printable(&series.name));
    let mut entries: Vec<_> = (0..).map(Cell::Series).zip(names).collect();
    entries.extend(has_overlap.then(|| (Cell::Overlap, "several".into())));
    entries.extend(
        chart
            .has_past_budget()
            .then(|| (Cell::Arrow, PAST_BUDGET.into())),
    );

    let mut lines = vec![String::new()];
    let mut used = 0;
    for (cell, name) in entries {
        let needed = name.chars().count() + 4;
        if used > 0 && used + needed > width {
            lines.push(String::new());
            used = 0;
        }
        let last = lines.len() - 1;
        lines[last] += &format!("  {} {name}", mark(cell));
        used += needed;
    }
    lines.extend(chart.left_out_note().map(|note| format!("  {note}")));
    lines
}
