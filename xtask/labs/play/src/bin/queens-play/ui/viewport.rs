//! Which part of the board fits in the window.

use std::ops::Range;

use queens_play::Square;

#[derive(Default)]
pub struct Viewport {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Viewport {
    /// Fits into room for this many squares, scrolling no more than it takes to show `cursor`.
    pub fn follow(&mut self, cursor: Square, size: usize, rows: usize, columns: usize) {
        self.rows = scroll(self.rows.start, rows.min(size), cursor.row, size);
        self.columns = scroll(self.columns.start, columns.min(size), cursor.column, size);
    }

    /// Says which part is shown, unless that is all of it.
    pub fn note(&self, size: usize) -> Option<String> {
        let parts: Vec<String> = [("rows", &self.rows), ("columns", &self.columns)]
            .iter()
            .filter(|(_, shown)| shown.len() < size)
            .map(|(name, shown)| format!("{name} {}-{}", shown.start, shown.end - 1))
            .collect();
        (!parts.is_empty()).then(|| format!("Showing {}. Arrows scroll.", parts.join(", ")))
    }
}

fn scroll(start: usize, length: usize, cursor: usize, size: usize) -> Range<usize> {
    let start = start
        .min(cursor)
        .max((cursor + 1).saturating_sub(length))
        .min(size - length);
    start..start + length
}
