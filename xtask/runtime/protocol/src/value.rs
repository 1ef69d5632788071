//! An argument or an answer, in a form that any process can read.
//!
//! These bytes are a stored format: the fingerprints in `xtask/course/mistakes` hash them.
//! A new type takes a new tag, and no existing tag or layout may change.

use queens::Board;

use crate::bytes::{Reader, put_bytes, put_number, put_size};

const DEEPEST: usize = 16;

pub(crate) const FALSE: u8 = 0;
pub(crate) const TRUE: u8 = 1;
const NUMBER: u8 = 2;
const TEXT: u8 = 3;
const BOARD: u8 = 4;
const NONE: u8 = 5;
const SOME: u8 = 6;
const LIST: u8 = 7;
const TUPLE: u8 = 8;
const SIGNED: u8 = 9;
const CHAR: u8 = 10;
const NAMED: u8 = 11;

/// A Rust value of one of the types that can cross between processes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// Any unsigned integer.
    Number(u64),
    /// A `String`.
    Text(String),
    /// A `Board`.
    Board(Board),
    /// An `Option`.
    Option(Option<Box<Value>>),
    /// A `Vec`, an array or a slice.
    List(Vec<Value>),
    /// A tuple.
    Tuple(Vec<Value>),
    /// Any signed integer.
    Signed(i64),
    /// A `char`.
    Char(char),
    /// A struct, or a variant of an enum such as `Result`.
    Named(Box<Named>),
}

/// A struct, or a variant of an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    /// Such as `Ok`, `Square` or `BadSquare::File`.
    pub path: String,
    /// Each field's name and value. Those of a tuple are named `0`, `1` and so on.
    pub fields: Vec<(String, Value)>,
}

impl Value {
    /// A [`Value::Named`].
    pub fn named(path: &str, fields: Vec<(&str, Value)>) -> Value {
        let fields = fields
            .into_iter()
            .map(|(name, value)| (name.to_string(), value));
        Value::Named(Box::new(Named {
            path: path.to_string(),
            fields: fields.collect(),
        }))
    }

    /// The board, if this is one or `Some` of one.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Value::Board(board) => Some(board),
            Value::Option(Some(inner)) => inner.board(),
            _ => None,
        }
    }

    /// Whether it, or any value inside it, is `wanted`.
    pub fn contains(&self, wanted: &dyn Fn(&Value) -> bool) -> bool {
        wanted(self)
            || match self {
                Value::Option(Some(inner)) => inner.contains(wanted),
                Value::List(items) | Value::Tuple(items) => {
                    items.iter().any(|item| item.contains(wanted))
                }
                Value::Named(named) => named.fields.iter().any(|(_, field)| field.contains(wanted)),
                _ => false,
            }
    }

    /// The number, if this is one.
    pub fn number(&self) -> Option<usize> {
        match self {
            Value::Number(number) => Some(*number as usize),
            _ => None,
        }
    }

    /// Appends its bytes. Equal values give equal bytes.
    pub fn put(&self, out: &mut Vec<u8>) {
        match self {
            Value::Bool(false) => out.push(FALSE),
            Value::Bool(true) => out.push(TRUE),
            Value::Number(number) => {
                out.push(NUMBER);
                put_number(out, *number);
            }
            Value::Text(text) => {
                out.push(TEXT);
                put_bytes(out, text.as_bytes());
            }
            Value::Board(board) => {
                out.push(BOARD);
                put_board(out, board);
            }
            Value::Option(None) => out.push(NONE),
            Value::Option(Some(inner)) => {
                out.push(SOME);
                inner.put(out);
            }
            Value::List(items) => put_items(out, LIST, items),
            Value::Tuple(items) => put_items(out, TUPLE, items),
            Value::Signed(number) => {
                out.push(SIGNED);
                put_number(out, number.cast_unsigned());
            }
            Value::Char(symbol) => {
                out.push(CHAR);
                put_number(out, u64::from(*symbol));
            }
            Value::Named(named) => {
                out.push(NAMED);
                put_bytes(out, named.path.as_bytes());
                put_size(out, named.fields.len());
                for (name, value) in &named.fields {
                    put_bytes(out, name.as_bytes());
                    value.put(out);
                }
            }
        }
    }

    pub(crate) fn take(reader: &mut Reader) -> Option<Value> {
        reader.start_message();
        take_nested(reader, DEEPEST)
    }

    /// Puts the next value in its place. In a sweep that is nearly always number for number.
    #[inline]
    pub(crate) fn overwrite(&mut self, reader: &mut Reader) -> Option<()> {
        if let Value::Number(number) = self
            && reader.skip_if(NUMBER)
        {
            *number = reader.number()?;
        } else {
            *self = Value::take(reader)?;
        }
        Some(())
    }
}

fn take_nested(reader: &mut Reader, depth: usize) -> Option<Value> {
    let depth = depth.checked_sub(1)?;
    Some(match reader.byte()? {
        FALSE => Value::Bool(false),
        TRUE => Value::Bool(true),
        NUMBER => Value::Number(reader.number()?),
        TEXT => Value::Text(reader.text()?),
        BOARD => Value::Board(take_board(reader)?),
        NONE => Value::Option(None),
        SOME => {
            reader.spend(size_of::<Value>())?;
            Value::Option(Some(Box::new(take_nested(reader, depth)?)))
        }
        LIST => Value::List(take_items(reader, depth)?),
        TUPLE => Value::Tuple(take_items(reader, depth)?),
        SIGNED => Value::Signed(reader.number()?.cast_signed()),
        CHAR => Value::Char(char::from_u32(reader.number()?.try_into().ok()?)?),
        NAMED => Value::Named(Box::new(take_named(reader, depth)?)),
        _ => return None,
    })
}

fn put_items(out: &mut Vec<u8>, tag: u8, items: &[Value]) {
    out.push(tag);
    put_size(out, items.len());
    for item in items {
        item.put(out);
    }
}

fn take_items(reader: &mut Reader, depth: usize) -> Option<Vec<Value>> {
    let count = reader.size()?;
    reader.spend(count.checked_mul(size_of::<Value>())?)?;
    let mut items = Vec::with_capacity(count);
    for _ in 0..count {
        items.push(take_nested(reader, depth)?);
    }
    Some(items)
}

fn take_named(reader: &mut Reader, depth: usize) -> Option<Named> {
    reader.spend(size_of::<Named>())?;
    let (path, mut fields) = (reader.text()?, Vec::new());
    for _ in 0..reader.size()? {
        reader.spend(size_of::<(String, Value)>())?;
        fields.push((reader.text()?, take_nested(reader, depth)?));
    }
    Some(Named { path, fields })
}

pub(crate) fn put_board(out: &mut Vec<u8>, board: &Board) {
    put_size(out, board.size());
    put_size(out, board.pieces().count());
    for (row, column) in board.pieces() {
        put_size(out, row);
        put_size(out, column);
    }
}

pub(crate) fn take_board(reader: &mut Reader) -> Option<Board> {
    let size = reader.size()?;
    reader.spend(size.checked_mul(size)? / 8)?;
    let mut board = Board::new(size);
    for _ in 0..reader.size()? {
        let (row, column) = (reader.size()?, reader.size()?);
        if row.max(column) >= size {
            return None;
        }
        board.place(row, column);
    }
    Some(board)
}

#[cfg(test)]
mod tests;
