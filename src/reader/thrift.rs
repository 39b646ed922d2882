//! Checks the lengths in a Parquet footer and in page headers before the decoder allocates by them.
//!
//! Both are in Thrift's compact protocol, of which this reads just enough to walk a struct. A field is
//! known by the ids that lead to it, which are those of `parquet.thrift`.

use parquet::file::metadata::ColumnChunkMetaData;

use super::byte_cursor::ByteCursor;

/// Parquet's own Thrift structs nest less deeply than this.
const DEEPEST_THRIFT: usize = 16;
/// Parquet's decoder recurses once for each level of a schema, and so does dat.
const DEEPEST_SCHEMA: usize = 200;
/// A size up to this is harmless, whatever the rest of the file says.
const HARMLESS_BYTES: i64 = 1 << 20;

/// The numbers of the encodings `DELTA_LENGTH_BYTE_ARRAY` and `DELTA_BYTE_ARRAY`.
const DELTA_BYTE_ENCODINGS: [i64; 2] = [6, 7];

/// The types of the compact protocol.
mod wire {
    pub(super) const STOP: u8 = 0;
    pub(super) const TRUE: u8 = 1;
    pub(super) const FALSE: u8 = 2;
    pub(super) const I8: u8 = 3;
    pub(super) const I16: u8 = 4;
    pub(super) const I32: u8 = 5;
    pub(super) const I64: u8 = 6;
    pub(super) const DOUBLE: u8 = 7;
    pub(super) const BINARY: u8 = 8;
    pub(super) const LIST: u8 = 9;
    pub(super) const SET: u8 = 10;
    pub(super) const STRUCT: u8 = 12;

    /// In place of a list's length, this says that the length follows the header.
    pub(super) const LONG_LIST: u8 = 15;
}

// The fields of `FileMetaData`.
const SCHEMA: &[i16] = &[2];
const SCHEMA_TYPE_LENGTH: &[i16] = &[2, 2];
const SCHEMA_NUM_CHILDREN: &[i16] = &[2, 5];
const ROW_GROUPS: &[i16] = &[4];

// The fields of `PageHeader`.
const UNCOMPRESSED_PAGE_SIZE: &[i16] = &[2];
const COMPRESSED_PAGE_SIZE: &[i16] = &[3];
const V1_NUM_VALUES: &[i16] = &[5, 1];
const V1_ENCODING: &[i16] = &[5, 2];
const DICTIONARY_NUM_VALUES: &[i16] = &[7, 1];
const V2_NUM_VALUES: &[i16] = &[8, 1];
const V2_ENCODING: &[i16] = &[8, 4];

// The field of `BloomFilterHeader`.
const BITSET_NUM_BYTES: &[i16] = &[1];

/// What a walk reports of a field.
#[derive(Clone, Copy)]
enum ThriftEvent {
    Integer(i64),
    ListOfLength(i64),
    EndOfStruct,
}

impl ThriftEvent {
    /// The integer, or the length of the list.
    fn number(self) -> i64 {
        match self {
            Self::Integer(number) | Self::ListOfLength(number) => number,
            Self::EndOfStruct => 0,
        }
    }
}

struct ThriftWalker<'a, V> {
    input: ByteCursor<'a>,
    /// The field ids that lead to the current value.
    path: Vec<i16>,
    visit: V,
}

impl<V: FnMut(&[i16], ThriftEvent)> ThriftWalker<'_, V> {
    fn walk_struct(&mut self, depth: usize) -> Option<()> {
        let mut id = 0_i16;
        loop {
            let (id_step, wire_type) = nibbles(self.input.byte()?);
            if wire_type == wire::STOP {
                (self.visit)(&self.path, ThriftEvent::EndOfStruct);
                return Some(());
            }
            // A step of zero says that the whole id follows.
            id = if id_step == 0 {
                self.input.signed()?.try_into().ok()?
            } else {
                id.checked_add(id_step.into())?
            };
            // A boolean field has no value beyond its type.
            if !matches!(wire_type, wire::TRUE | wire::FALSE) {
                self.path.push(id);
                self.walk_value(wire_type, depth + 1)?;
                self.path.pop();
            }
        }
    }

    fn walk_value(&mut self, wire_type: u8, depth: usize) -> Option<()> {
        if depth > DEEPEST_THRIFT {
            return None;
        }
        match wire_type {
            wire::TRUE | wire::FALSE | wire::I8 => self.input.skip(1),
            wire::I16 | wire::I32 | wire::I64 => {
                let number = self.input.signed()?;
                (self.visit)(&self.path, ThriftEvent::Integer(number));
                Some(())
            }
            wire::DOUBLE => self.input.skip(size_of::<f64>() as u64),
            wire::BINARY => {
                let length = self.input.unsigned()?;
                self.input.skip(length)
            }
            wire::LIST | wire::SET => self.walk_list(depth),
            wire::STRUCT => self.walk_struct(depth),
            _ => None,
        }
    }

    fn walk_list(&mut self, depth: usize) -> Option<()> {
        let (short_length, element_type) = nibbles(self.input.byte()?);
        let length =
            if short_length == wire::LONG_LIST { self.input.unsigned()? } else { short_length.into() };
        (self.visit)(&self.path, ThriftEvent::ListOfLength(length as i64));
        for _ in 0..length {
            self.walk_value(element_type, depth + 1)?;
        }
        Some(())
    }
}

/// The high and the low four bits of a byte.
fn nibbles(byte: u8) -> (u8, u8) {
    (byte >> 4, byte & 0x0f)
}

/// Walks one struct, and gives the bytes after it. `None` if it is not well-formed.
fn walk(bytes: &[u8], visit: impl FnMut(&[i16], ThriftEvent)) -> Option<&[u8]> {
    let mut walker = ThriftWalker { input: ByteCursor { rest: bytes }, path: Vec::new(), visit };
    walker.walk_struct(0)?;
    Some(walker.input.rest)
}

/// What has been seen of a footer so far. Its schema is a flat list of elements, in depth-first order.
#[derive(Default)]
struct FooterSurvey {
    has_row_groups: bool,
    is_implausible: bool,
    schema_elements: i64,
    /// The number of children of the schema element that is being walked.
    children: i64,
    /// How many children each open group of the schema still waits for.
    open_groups: Vec<i64>,
}

impl FooterSurvey {
    fn see(&mut self, path: &[i16], event: ThriftEvent) {
        match (path, event) {
            (SCHEMA, ThriftEvent::ListOfLength(length)) => self.schema_elements = length,
            (SCHEMA, ThriftEvent::EndOfStruct) => self.end_schema_element(),
            (SCHEMA_TYPE_LENGTH, _) => self.is_implausible |= event.number() > HARMLESS_BYTES,
            (SCHEMA_NUM_CHILDREN, _) => self.children = event.number(),
            (ROW_GROUPS, ThriftEvent::ListOfLength(_)) => self.has_row_groups = true,
            _ => {}
        }
    }

    fn end_schema_element(&mut self) {
        if let Some(awaited_by_parent) = self.open_groups.last_mut() {
            *awaited_by_parent -= 1;
        }
        self.open_groups.push(self.children);
        if self.open_groups.len() > DEEPEST_SCHEMA || self.children >= self.schema_elements {
            self.is_implausible = true;
        }
        self.children = 0;
        while self.open_groups.last().is_some_and(|awaited| *awaited <= 0) {
            self.open_groups.pop();
        }
    }
}

/// Whether the decoder can be given this footer without running out of memory or of stack.
pub fn is_plausible_footer(footer: &[u8]) -> bool {
    let mut survey = FooterSurvey::default();
    let is_well_formed = walk(footer, |path, event| survey.see(path, event)).is_some();
    is_well_formed && survey.has_row_groups && !survey.is_implausible
}

/// The length of a bloom filter, header included, from its first bytes.
pub fn bloom_filter_length(start: &[u8]) -> Option<u64> {
    let mut bitset_length = 0;
    let rest = walk(start, |path, event| {
        if path == BITSET_NUM_BYTES {
            bitset_length = event.number();
        }
    })?;
    let header_length = (start.len() - rest.len()) as u64;
    Some(header_length + u64::try_from(bitset_length).ok()?)
}

/// What the page headers of a column chunk show.
pub enum PageHeaders {
    /// Their lengths agree with the footer.
    Plausible,
    /// Their lengths agree with the footer, but some page counts its values again in its body.
    CountsInBodies,
    /// One is not well-formed, or has a length that cannot be right.
    Malformed,
}

/// The fields of a page header by which the decoder allocates.
#[derive(Default)]
struct PageLengths {
    uncompressed_bytes: Option<i64>,
    compressed_bytes: Option<i64>,
    values: i64,
    dictionary_entries: i64,
    has_counts_in_body: bool,
}

impl PageLengths {
    fn see(&mut self, path: &[i16], number: i64) {
        match path {
            UNCOMPRESSED_PAGE_SIZE => self.uncompressed_bytes = Some(number),
            COMPRESSED_PAGE_SIZE => self.compressed_bytes = Some(number),
            V1_NUM_VALUES | V2_NUM_VALUES => self.values = number,
            V1_ENCODING | V2_ENCODING => self.has_counts_in_body |= DELTA_BYTE_ENCODINGS.contains(&number),
            DICTIONARY_NUM_VALUES => self.dictionary_entries = number,
            _ => {}
        }
    }

    fn fit_in(&self, chunk: &ColumnChunkMetaData) -> bool {
        let Some(bytes) = self.uncompressed_bytes else { return false };
        // An entry of a dictionary takes at least one bit.
        let most_entries = bytes.saturating_mul(u8::BITS.into());
        (0..=chunk.uncompressed_size().max(HARMLESS_BYTES)).contains(&bytes)
            && (0..=chunk.num_values()).contains(&self.values)
            && (0..=most_entries).contains(&self.dictionary_entries)
    }

    /// The bytes after the page, given those after its header.
    fn skip_body<'a>(&self, after_header: &'a [u8]) -> Option<&'a [u8]> {
        after_header.get(usize::try_from(self.compressed_bytes?).ok()?..)
    }
}

/// Checks every page header in `pages`, which are the bytes of the column chunk.
pub fn check_page_headers(mut pages: &[u8], chunk: &ColumnChunkMetaData) -> PageHeaders {
    let mut outcome = PageHeaders::Plausible;
    while !pages.is_empty() {
        let mut lengths = PageLengths::default();
        let after_header = walk(pages, |path, event| lengths.see(path, event.number()));
        match after_header.and_then(|rest| lengths.skip_body(rest)) {
            Some(next_pages) if lengths.fit_in(chunk) => pages = next_pages,
            _ => return PageHeaders::Malformed,
        }
        if lengths.has_counts_in_body {
            outcome = PageHeaders::CountsInBodies;
        }
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_longer_than_the_footer_is_refused() {
        // Field 4, the row groups: an empty list, then one that claims 2^31 - 1 structs.
        assert!(is_plausible_footer(&[0x49, 0x0c, 0]));
        assert!(!is_plausible_footer(&[0x49, 0xfc, 0xff, 0xff, 0xff, 0xff, 0x07, 0]));
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(!is_plausible_footer(&[0x1c; 100_000]));
    }
}
