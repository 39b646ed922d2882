//! Checks the lengths in a Parquet footer and in page headers before the decoder allocates by them.
//! Both are in Thrift's compact protocol, of which this reads just enough to walk a struct.

use parquet::file::metadata::ColumnChunkMetaData;

const DEEPEST_THRIFT: usize = 16;
/// Parquet's decoder recurses once a level, and so does ours.
const DEEPEST_SCHEMA: usize = 200;
/// A size up to this is harmless, whatever the rest of the file says.
const HARMLESS_BYTES: i64 = 1 << 20;

/// `DELTA_LENGTH_BYTE_ARRAY` and `DELTA_BYTE_ARRAY`.
const DELTA_BYTE_ENCODINGS: [i64; 2] = [6, 7];

const LIST: u8 = 9;
const STRUCT: u8 = 12;

/// Sees each integer field, and the length of each list, by the field ids that lead to it.
type Visit<'a> = &'a mut dyn FnMut(&[i16], u8, i64);

pub(super) struct Walker<'a> {
    pub rest: &'a [u8],
    path: Vec<i16>,
}

impl<'a> Walker<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, path: Vec::new() }
    }

    pub fn skip(&mut self, length: u64) -> Option<()> {
        self.rest = self.rest.get(usize::try_from(length).ok()?..)?;
        Some(())
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    pub fn unsigned(&mut self) -> Option<u64> {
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

    fn signed(&mut self) -> Option<i64> {
        self.unsigned().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    fn value(&mut self, kind: u8, depth: usize, visit: Visit) -> Option<()> {
        match kind {
            _ if depth > DEEPEST_THRIFT => None,
            1..=3 => self.skip(1),
            4..=6 => self.signed().map(|number| visit(&self.path, kind, number)),
            7 => self.skip(8),
            8 => self.unsigned().and_then(|length| self.skip(length)),
            LIST | 10 => {
                let header = self.byte()?;
                let length = if header >> 4 == 15 { self.unsigned()? } else { u64::from(header >> 4) };
                visit(&self.path, LIST, length as i64);
                (0..length).try_for_each(|_| self.value(header & 15, depth + 1, visit))
            }
            STRUCT => self.fields(depth, visit),
            _ => None,
        }
    }

    fn fields(&mut self, depth: usize, visit: Visit) -> Option<()> {
        let mut id = 0_i16;
        loop {
            let header = self.byte()?;
            id = match header >> 4 {
                _ if header & 15 == 0 => break,
                0 => self.signed()?.try_into().ok()?,
                delta => id.checked_add(delta.into())?,
            };
            // A boolean field's value is in its header.
            if header & 15 > 2 {
                self.path.push(id);
                self.value(header & 15, depth + 1, visit)?;
                self.path.pop();
            }
        }
        visit(&self.path, STRUCT, 0);
        Some(())
    }
}

/// Walks one struct and returns the bytes after it.
fn walk<'a>(bytes: &'a [u8], visit: Visit) -> Option<&'a [u8]> {
    let mut walker = Walker::new(bytes);
    walker.fields(0, visit).map(|()| walker.rest)
}

pub fn check_footer(footer: &[u8]) -> Result<(), String> {
    let (mut elements, mut children, mut has_row_groups, mut plausible) = (0, 0, false, true);
    // How many children each open group of the schema still waits for.
    let mut open_groups: Vec<i64> = Vec::new();
    let walked = walk(footer, &mut |path, kind, number| match (path, kind) {
        ([2], LIST) => elements = number,
        ([4], LIST) => has_row_groups = true,
        ([2, 2], _) => plausible &= number <= HARMLESS_BYTES,
        ([2, 5], _) => children = number,
        ([2], STRUCT) => {
            open_groups.last_mut().into_iter().for_each(|waiting| *waiting -= 1);
            open_groups.push(std::mem::take(&mut children));
            plausible &= open_groups.len() <= DEEPEST_SCHEMA && open_groups.last() < Some(&elements);
            while open_groups.pop_if(|waiting| *waiting <= 0).is_some() {}
        }
        _ => {}
    });
    match walked {
        Some(_) if has_row_groups && plausible => Ok(()),
        _ => Err("its footer is damaged".to_owned()),
    }
}

/// The length of a bloom filter, header included, from its first bytes.
pub fn bloom_filter_length(start: &[u8]) -> Option<u64> {
    let mut bitset_length = 0;
    let rest = walk(start, &mut |path, _, number| {
        if path == [1] {
            bitset_length = number;
        }
    })?;
    let header_length = (start.len() - rest.len()) as u64;
    Some(header_length + u64::try_from(bitset_length).ok()?)
}

/// `pages` are the bytes of the column chunk. Says whether any page counts its values again in its body.
pub fn check_pages(mut pages: &[u8], chunk: &ColumnChunkMetaData) -> Result<bool, String> {
    let mut has_inner_counts = false;
    while !pages.is_empty() {
        let (mut uncompressed, mut compressed, mut values, mut entries) = (-1, -1, 0, 0);
        let body = walk(pages, &mut |path, _, number| match path {
            [2] => uncompressed = number,
            [3] => compressed = number,
            [5 | 8, 1] => values = number,
            [5, 2] | [8, 4] => has_inner_counts |= DELTA_BYTE_ENCODINGS.contains(&number),
            [7, 1] => entries = number,
            _ => {}
        });
        let plausible = (0..=chunk.uncompressed_size().max(HARMLESS_BYTES)).contains(&uncompressed)
            && (0..=chunk.num_values()).contains(&values)
            && (0..=uncompressed.saturating_mul(8)).contains(&entries);
        pages = body
            .filter(|_| plausible)
            .and_then(|body| body.get(usize::try_from(compressed).ok()?..))
            .ok_or_else(|| format!("a page header of column {} is damaged", chunk.column_path()))?;
    }
    Ok(has_inner_counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_longer_than_the_footer_is_refused() {
        // Field 4, the row groups: an empty list, then one that claims 2^31 - 1 structs.
        assert_eq!(check_footer(&[0x49, 0x0c, 0]), Ok(()));
        assert!(check_footer(&[0x49, 0xfc, 0xff, 0xff, 0xff, 0xff, 0x07, 0]).is_err());
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(check_footer(&[0x1c; 100_000]).is_err());
    }
}
