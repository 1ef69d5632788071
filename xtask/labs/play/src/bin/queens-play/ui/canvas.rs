//! A frame, put together from pieces of ASCII text.

use colored::ColoredString;

/// Some columns of one row.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
}

impl Area {
    pub fn contains(self, x: usize, y: usize) -> bool {
        y == self.y && (self.x..self.x + self.width).contains(&x)
    }
}

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    rows: Vec<Row>,
}

#[derive(Clone, Default)]
struct Row {
    text: String,
    /// How many columns `text` takes. Its colour codes take none.
    columns: usize,
}

impl Canvas {
    pub fn new((width, height): (usize, usize)) -> Canvas {
        Canvas {
            width,
            height,
            rows: vec![Row::default(); height],
        }
    }

    /// Writes as much of `text` as fits, and says where it went. Fill a row from left to right.
    pub fn put(&mut self, x: usize, y: usize, mut text: ColoredString) -> Area {
        text.input.truncate(self.width.saturating_sub(x));
        if let Some(row) = self.rows.get_mut(y)
            && !text.is_empty()
        {
            row.text += &format!("{}{text}", " ".repeat(x.saturating_sub(row.columns)));
            row.columns = x + text.len();
        }
        Area {
            x,
            y,
            width: text.len(),
        }
    }

    pub fn into_rows(self) -> Vec<String> {
        self.rows.into_iter().map(|row| row.text).collect()
    }
}
