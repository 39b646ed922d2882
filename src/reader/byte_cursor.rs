//! Reads bytes and variable-length integers, as Thrift and Parquet's delta encodings write them.

/// A place in some bytes. Every method gives `None` if the bytes end too soon.
pub(super) struct ByteCursor<'a> {
    /// The bytes that have not been read yet.
    pub rest: &'a [u8],
}

impl<'a> ByteCursor<'a> {
    /// Reads so many bytes.
    pub fn take(&mut self, length: u64) -> Option<&'a [u8]> {
        self.rest.split_off(..usize::try_from(length).ok()?)
    }

    /// Passes over so many bytes.
    pub fn skip(&mut self, length: u64) -> Option<()> {
        self.take(length)?;
        Some(())
    }

    /// Reads one byte.
    pub fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    /// Reads a ULEB128 integer: seven bits to a byte, with the top bit set in all bytes but the last.
    pub fn unsigned(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    /// Reads a zigzag integer, which has its sign in the lowest bit.
    pub fn signed(&mut self) -> Option<i64> {
        let zigzag = self.unsigned()?;
        let half = (zigzag >> 1) as i64;
        Some(if zigzag & 1 == 0 { half } else { !half })
    }
}
