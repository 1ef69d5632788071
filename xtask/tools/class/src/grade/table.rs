//! CSV as spreadsheets save it, and as they can safely open it.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use term::text::printable;

use crate::spelling::folded;

const MOST_BYTES: u64 = 20 << 20;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the headings may be, under a title and the like.
const LAST_ROW_FOR_HEADINGS: usize = 20;

pub struct Table {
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
        let quoted = cell.strip_prefix("=\"").and_then(|it| it.strip_suffix('"'));
        quoted.or(cell.strip_prefix('\'')).unwrap_or(cell)
    }
}

impl Table {
    /// Reads the table under the row that has most of the `known` headings, if any has one.
    pub fn read(path: &Path, known: &[&str]) -> Result<Option<Table>> {
        let text = text_of(path)?;
        let mut best = (0, 0, Vec::new());
        for separator in SEPARATORS {
            let rows = rows(&text, separator)?;
            for (index, row) in rows.iter().enumerate().take(LAST_ROW_FOR_HEADINGS) {
                let is_known = |cell: &&String| known.contains(&&*folded(cell));
                let count = row.cells.iter().filter(is_known).count();
                if count > best.0 {
                    best = (count, index, rows.clone());
                }
            }
        }
        let mut rows = best.2.into_iter().skip(best.1);
        let Some(Row { cells, .. }) = rows.next() else {
            return Ok(None);
        };
        let rows: Vec<_> = rows.filter(|row| row.cells != cells).collect();
        let is_overfull =
            |row: &&Row| (cells.len()..row.cells.len()).any(|i| !row.cell(Some(i)).is_empty());
        if let Some(Row { line, .. }) = rows.iter().find(is_overfull) {
            bail!(
                "line {line} has more cells than there are headings. Put text that holds a comma in quotes, or give the last column a heading"
            );
        }
        Ok(Some(Table {
            headings: cells,
            rows,
        }))
    }

    /// The column with the first of these [`folded`] headings that there is.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        let position = |wanted: &&str| self.headings.iter().position(|it| folded(it) == *wanted);
        headings.iter().find_map(position)
    }
}

fn text_of(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .context("it cannot be read")?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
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

pub type Rows = Vec<Vec<String>>;

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

pub fn write(file: impl Write, rows: &[Vec<String>]) -> Result<()> {
    write_except(file, rows, None)
}

/// As [`write`], but leaves the column `verbatim` exactly as it is.
pub fn write_except(file: impl Write, rows: &[Vec<String>], verbatim: Option<usize>) -> Result<()> {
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
