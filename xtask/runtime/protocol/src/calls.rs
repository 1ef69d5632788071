//! A list of calls to one function: their arguments, and nothing else.

use crate::Value;
use crate::bytes::Reader;

/// The file in a test's folder that holds its calls.
pub const CALLS_FILE: &str = "calls";

/// Stands for an argument that the call before had too. A sweep asks about each
/// board up to 256 times in a row.
const AS_BEFORE: u8 = 0xff;

/// Builds the bytes of a list of calls.
#[derive(Default)]
pub struct Calls {
    bytes: Vec<u8>,
    previous: Vec<Value>,
}

impl Calls {
    /// Adds a call at the end.
    pub fn push(&mut self, arguments: Vec<Value>) {
        self.bytes.push(arguments.len() as u8);
        for (index, argument) in arguments.iter().enumerate() {
            if self.previous.get(index) == Some(argument) {
                self.bytes.push(AS_BEFORE)
            } else {
                argument.put(&mut self.bytes)
            }
        }
        self.previous = arguments;
    }

    /// Adds the last call again, `times` more times.
    pub fn repeat(&mut self, times: usize) {
        let mut again = vec![self.previous.len() as u8];
        again.extend(self.previous.iter().map(|_| AS_BEFORE));
        self.bytes.extend(again.repeat(times));
    }

    /// What a [`CallReader`] reads.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Goes through the bytes of [`Calls`].
pub struct CallReader<'a> {
    reader: Reader<'a>,
    arguments: Vec<Value>,
}

impl<'a> CallReader<'a> {
    /// Starts before the first call.
    pub fn new(bytes: &'a [u8]) -> CallReader<'a> {
        CallReader {
            reader: Reader::new(bytes),
            arguments: Vec::new(),
        }
    }

    /// The arguments of the next call.
    #[inline]
    pub fn next_call(&mut self) -> Option<&[Value]> {
        let count = usize::from(self.reader.byte()?);
        if count != self.arguments.len() {
            self.arguments.resize(count, Value::Bool(false));
        }
        for argument in &mut self.arguments {
            if !self.reader.skip_if(AS_BEFORE) {
                argument.overwrite(&mut self.reader)?;
            }
        }
        Some(&self.arguments)
    }
}
