//! Numbers and text as bytes. Reading never panics, whatever the bytes are.

/// How many bytes of memory one message may take when read. A student's process
/// writes the replies, so they could claim any size.
const MEMORY_PER_MESSAGE: usize = 32 << 20;

/// A position in some bytes. Each method gives `None` if they are cut short or malformed.
pub struct Reader<'a> {
    rest: &'a [u8],
    allowance: usize,
}

impl<'a> Reader<'a> {
    /// Starts at the first byte.
    pub fn new(bytes: &'a [u8]) -> Reader<'a> {
        Reader {
            rest: bytes,
            allowance: MEMORY_PER_MESSAGE,
        }
    }

    /// Has everything been read?
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn start_message(&mut self) {
        self.allowance = MEMORY_PER_MESSAGE;
    }

    pub(crate) fn spend(&mut self, memory: usize) -> Option<()> {
        self.allowance = self.allowance.checked_sub(memory)?;
        Some(())
    }

    #[inline]
    pub(crate) fn skip_if(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.byte().is_some()
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    pub(crate) fn size(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    pub(crate) fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.size()?;
        self.rest.split_off(..length)
    }

    pub(crate) fn text(&mut self) -> Option<String> {
        Some(str::from_utf8(self.bytes()?).ok()?.to_string())
    }
}

/// Seven bits to a byte, lowest first; the top bit says that more follow.
pub(crate) fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub(crate) fn put_size(out: &mut Vec<u8>, size: usize) {
    put_number(out, size as u64);
}

pub(crate) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_size(out, bytes.len());
    out.extend_from_slice(bytes);
}
