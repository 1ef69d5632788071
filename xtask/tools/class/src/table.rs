//! CSV as spreadsheets save it, and as they can safely open it.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use term::text::printable;

use crate::person::folded;

const MAX_BYTES: u64 = 20 << 20;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the headings may be, under a title and the like.
const LAST_ROW_FOR_HEADINGS: usize = 20;

pub struct Table {
    /// What stands above the headings, such as a title.
    pub preamble: Vec<Row>,
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    /// The text in a column. It is empty if there is no such column.
    pub fn cell(&self, column: Option<usize>) -> &str {
        let cell = column.and_then(|column| self.cells.get(column));
        let cell = cell.map_or("", |cell| cell.trim());
        // The two ways in which a spreadsheet is told that something is text.
        let quoted = cell
            .strip_prefix("=\"")
            .and_then(|rest| rest.strip_suffix('"'));
        quoted.or(cell.strip_prefix('\'')).unwrap_or(cell)
    }

    pub fn filled_cells(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count()
    }
}

impl Table {
    /// The headings are the row that has most of the `known` ones, or else the first widest row.
    pub fn read(path: &Path, known: &[&str]) -> Result<Table> {
        let text = text_of(path)?;
        let (mut best_fit, mut best_index, mut preamble) = ((0, 0), 0, Vec::new());
        for separator in SEPARATORS {
            let rows = rows(&text, separator)?;
            for (index, row) in rows.iter().enumerate().take(LAST_ROW_FOR_HEADINGS) {
                let is_known = |cell: &&String| known.contains(&&*folded(cell));
                let fit = match row.cells.iter().filter(is_known).count() {
                    0 => (0, row.filled_cells()),
                    count => (count, 0),
                };
                if fit > best_fit {
                    (best_fit, best_index, preamble) = (fit, index, rows.clone());
                }
            }
        }
        let mut rows = preamble.split_off(best_index).into_iter();
        let headings = rows.next().map(|row| row.cells).unwrap_or_default();
        let rows: Vec<_> = rows.filter(|row| row.cells != headings).collect();
        let has_open_quote = text.matches('"').count() % 2 == 1;
        for row in &rows {
            let line = row.line;
            ensure!(
                (headings.len()..row.cells.len()).all(|column| row.cell(Some(column)).is_empty()),
                "line {line} has more cells than there are headings. Put text that holds a comma \
                 in quotes, or give the last column a heading"
            );
            ensure!(
                !has_open_quote || !row.cells.iter().any(|cell| cell.contains('\n')),
                "a cell on line {line} runs on into the next line. Is a closing quote missing?"
            );
        }
        Ok(Table {
            preamble,
            headings,
            rows,
        })
    }

    /// The column with the first of these [`folded`] headings that there is.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        let present: Vec<String> = self.headings.iter().map(|text| folded(text)).collect();
        headings
            .iter()
            .find_map(|wanted| present.iter().position(|text| text == wanted))
    }
}

fn text_of(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .context("it cannot be read")?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "it is larger than the limit of 20 MB"
    );
    let text = files::decode(&bytes);
    ensure!(
        !text.contains('\0'),
        "it is not CSV. In your spreadsheet, save it as CSV"
    );
    Ok(text)
}

/// The rows that are not blank.
fn rows(text: &str, separator: u8) -> Result<Vec<Row>> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let mut rows = Vec::new();
    for record in builder.from_reader(text.as_bytes()).records() {
        let record = record?;
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push(Row {
                line: record.position().map_or(0, csv::Position::line),
                cells: record.iter().map(String::from).collect(),
            });
        }
    }
    Ok(rows)
}

/// A number that is not negative. Its last point or comma is the decimal mark, as in `1,000.50`.
pub fn number(cell: &str) -> Option<f64> {
    let plain = match (cell.rfind(','), cell.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => cell.replace(',', ""),
        (Some(_), _) => cell.replace('.', "").replace(',', "."),
        (None, _) => cell.to_string(),
    };
    let number = plain.parse::<f64>().ok();
    number.filter(|number| number.is_finite() && *number >= 0.0)
}

/// The same, but not `1,000` or `1.000`, which are a thousand in one country and 1 in the next.
pub fn maximum(cell: &str) -> Option<f64> {
    let parts: Vec<&str> = cell.split([',', '.']).collect();
    number(cell).filter(|_| !matches!(parts[..], [_, last] if last.len() == 3))
}

/// Points written like `-1.5` or `+2`, or like `-10%` of the `maximum`.
pub fn points(cell: &str, maximum: f64) -> Option<f64> {
    // A spreadsheet may save a real minus sign, and a word processor a dash.
    let (sign, rest) = match cell.trim().strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, cell.trim()),
    };
    Some(match rest.strip_suffix('%') {
        Some(percent) => sign * maximum * number(percent.trim())? / 100.0,
        None => sign * number(rest.trim())?,
    })
}

pub type Rows = Vec<Vec<String>>;

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

/// Writes every cell so that it stays text, except those in the column `verbatim`.
pub fn write(file: impl Write, rows: &[Vec<String>], verbatim: Option<usize>) -> Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(file);
    for row in rows {
        writer.write_record(row.iter().enumerate().map(|(column, cell)| {
            if verbatim == Some(column) {
                cell.clone()
            } else {
                inert(cell)
            }
        }))?;
    }
    Ok(writer.flush()?)
}

/// A cell that no spreadsheet takes for a formula.
fn inert(cell: &str) -> String {
    let cell = printable(cell);
    // A lone dash is Moodle's word for "never".
    if cell != "-" && cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell
    }
}
