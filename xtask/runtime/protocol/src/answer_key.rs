//! The answer key: each test as plain data.

use oracle::{AnyPlacement, Piece};

use crate::bytes::{Reader, put_bytes, put_size};
use crate::value::{FALSE, TRUE};
use crate::{CallReader, Value};

const ROOKS: u8 = 0xf0;
const QUEENS: u8 = 0xf1;

/// What a call must return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// This value.
    Exactly(Value),
    /// `Some` of any valid placement.
    Placement(AnyPlacement),
}

impl Expected {
    /// Is `answer` right?
    pub fn accepts(&self, answer: &Value) -> bool {
        match self {
            Expected::Exactly(value) => value == answer,
            Expected::Placement(wanted) => answer
                .board()
                .is_some_and(|board| wanted.flaws(board).is_empty()),
        }
    }

    /// Appends its bytes.
    pub fn put(&self, out: &mut Vec<u8>) {
        match self {
            Expected::Exactly(value) => value.put(out),
            Expected::Placement(wanted) => {
                out.push(match wanted.piece {
                    Piece::Rook => ROOKS,
                    Piece::Queen => QUEENS,
                });
                put_size(out, wanted.size);
            }
        }
    }

    fn take(reader: &mut Reader) -> Option<Expected> {
        Some(if reader.skip_if(ROOKS) {
            Expected::Placement(AnyPlacement::of_rooks(reader.size()?))
        } else if reader.skip_if(QUEENS) {
            Expected::Placement(AnyPlacement::of_queens(reader.size()?))
        } else {
            Expected::Exactly(Value::take(reader)?)
        })
    }
}

/// One test: calls to one function, each with the answer that it must give.
#[derive(Clone, Debug, Default)]
pub struct Test {
    /// The name of the case, or of the test function if it has no cases.
    pub name: String,
    /// The student's function that it calls.
    pub function: String,
    /// How many calls it makes.
    pub length: usize,
    /// The bytes of its [`Calls`](crate::Calls).
    pub calls: Vec<u8>,
    /// The bytes of one [`Expected`] for each call.
    pub expected: Vec<u8>,
}

impl Test {
    /// Visits each call's arguments and expected answer, until `visit` returns false.
    pub fn for_each_call(&self, visit: &mut dyn FnMut(&[Value], Expected) -> bool) {
        let mut calls = CallReader::new(&self.calls);
        let mut answers = Reader::new(&self.expected);
        while let (Some(arguments), Some(expected)) =
            (calls.next_call(), Expected::take(&mut answers))
            && visit(arguments, expected)
        {}
    }

    /// How often `false` and how often `true` is expected, if nothing else ever is.
    pub fn count_booleans(&self) -> Option<[usize; 2]> {
        let count = |tag| self.expected.iter().filter(|&&byte| byte == tag).count();
        let [noes, yeses] = [FALSE, TRUE].map(count);
        (noes + yeses == self.expected.len()).then_some([noes, yeses])
    }

    /// Appends its bytes.
    pub fn put(&self, out: &mut Vec<u8>) {
        put_bytes(out, self.name.as_bytes());
        put_bytes(out, self.function.as_bytes());
        put_size(out, self.length);
        put_bytes(out, &self.calls);
        put_bytes(out, &self.expected);
    }

    /// Reads what [`Test::put`] wrote.
    pub fn take(reader: &mut Reader) -> Option<Test> {
        Some(Test {
            name: reader.text()?,
            function: reader.text()?,
            length: reader.size()?,
            calls: reader.bytes()?.to_vec(),
            expected: reader.bytes()?.to_vec(),
        })
    }
}
