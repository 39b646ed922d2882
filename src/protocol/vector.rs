//! Deletion vectors: their descriptors, bitmaps and files.

use roaring::RoaringTreemap;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{ProtocolError, ProtocolErrorKind};

const MAGIC: [u8; 4] = 1_681_511_377_u32.to_le_bytes();
const Z85_UUID_LENGTH: usize = 20;
/// The first byte of a vector file.
pub const FILE_VERSION: u8 = 1;

/// The `deletionVector` of a file action, which says where the vector is and how many rows it deletes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct VectorDescriptor {
    pub storage_type: String,
    pub path_or_inline_dv: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<i32>,
    pub size_in_bytes: i32,
    pub cardinality: i64,
}

/// Where a descriptor says its vector is.
#[derive(Debug, PartialEq)]
pub enum VectorLocation {
    /// The serialised vector itself.
    Inline(Vec<u8>),
    /// A path from the table's root, not URI-encoded.
    Relative(String),
    /// A URI, encoded like `add.path`.
    Absolute(String),
}

impl VectorDescriptor {
    /// The id that tells apart the deletion vectors of one data file.
    pub fn unique_id(&self) -> String {
        let offset = self.offset.map(|offset| format!("@{offset}")).unwrap_or_default();
        format!("{}{}{offset}", self.storage_type, self.path_or_inline_dv)
    }

    /// Decodes where the vector is.
    pub fn storage(&self) -> Result<VectorLocation, ProtocolError> {
        match self.storage_type.as_str() {
            "p" => Ok(VectorLocation::Absolute(self.path_or_inline_dv.clone())),
            "i" => self.inline_bytes().map(VectorLocation::Inline),
            "u" => self.relative_path().map(VectorLocation::Relative),
            other => Err(malformed(format!("storageType is `{other}`, not u, i or p"))),
        }
    }

    /// Decodes an inline vector, and cuts off the padding that Z85 needs.
    fn inline_bytes(&self) -> Result<Vec<u8>, ProtocolError> {
        let mut bytes = decode_z85(&self.path_or_inline_dv)?;
        match usize::try_from(self.size_in_bytes) {
            Ok(size)
                if size <= bytes.len() && size.next_multiple_of(4) == bytes.len().next_multiple_of(4) =>
            {
                bytes.truncate(size);
                Ok(bytes)
            }
            _ => Err(malformed(format!(
                "sizeInBytes is {}, but {} bytes are inline",
                self.size_in_bytes,
                bytes.len()
            ))),
        }
    }

    /// Decodes an optional folder name that is followed by a UUID in Z85.
    fn relative_path(&self) -> Result<String, ProtocolError> {
        let text = self.path_or_inline_dv.as_str();
        let split = text.len().checked_sub(Z85_UUID_LENGTH).and_then(|at| text.split_at_checked(at));
        let (prefix, id) =
            split.ok_or_else(|| malformed("pathOrInlineDv does not end in a UUID of 20 Z85 characters"))?;
        let id = Uuid::from_slice(&decode_z85(id)?).map_err(malformed)?;
        Ok(file_path(prefix, id))
    }
}

fn malformed(cause: impl ToString) -> ProtocolError {
    ProtocolError::new(ProtocolErrorKind::DeletionVector, cause)
}

/// The path of a vector file from the table's root. A prefix that is not empty is its folder.
pub fn file_path(prefix: &str, id: Uuid) -> String {
    format!("{prefix}{}deletion_vector_{id}.bin", if prefix.is_empty() { "" } else { "/" })
}

/// Encodes bytes as Z85. That takes whole groups of four bytes, so this pads with zeros, as Spark does.
pub fn encode_z85(bytes: &[u8]) -> String {
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len().next_multiple_of(4), 0);
    z85::encode(padded)
}

/// Decodes Z85. Any padding stays in the result.
pub fn decode_z85(text: &str) -> Result<Vec<u8>, ProtocolError> {
    // The z85 crate reads a group that starts with `#` as a short tail, which is its own extension.
    if text.bytes().step_by(5).any(|first| first == b'#') {
        return Err(malformed("pathOrInlineDv is not Z85: a group of five characters exceeds 32 bits"));
    }
    z85::decode(text).map_err(|error| malformed(format!("pathOrInlineDv is not Z85: {error}")))
}

/// Writes the magic number, and then the deleted rows as a portable 64-bit Roaring bitmap.
pub fn serialize(rows: &RoaringTreemap) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    rows.serialize_into(&mut bytes).expect("writing to a Vec cannot fail");
    bytes
}

/// Reads what [`serialize`] writes. Nothing may follow the bitmap.
pub fn deserialize(bytes: &[u8]) -> Result<RoaringTreemap, ProtocolError> {
    let mut bitmap = bytes
        .strip_prefix(&MAGIC)
        .ok_or_else(|| malformed("it does not start with the magic number 1681511377"))?;
    let rows = RoaringTreemap::deserialize_from(&mut bitmap)
        .map_err(|error| malformed(format!("its bitmap is malformed: {error}")))?;
    if !bitmap.is_empty() {
        return Err(malformed(format!("{} bytes follow its bitmap", bitmap.len())));
    }
    Ok(rows)
}

/// Appends a serialised vector to a vector file, between its length and its checksum.
pub fn append_frame(file: &mut Vec<u8>, vector: &[u8]) {
    file.extend((vector.len() as u32).to_be_bytes());
    file.extend(vector);
    file.extend(crc32fast::hash(vector).to_be_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn descriptor(storage_type: &str, text: &str, size: usize) -> VectorDescriptor {
        VectorDescriptor {
            storage_type: storage_type.into(),
            path_or_inline_dv: text.into(),
            offset: None,
            size_in_bytes: size as i32,
            cardinality: 1,
        }
    }

    #[test]
    fn the_protocols_relative_path() {
        let expected = "ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin";
        assert_eq!(
            descriptor("u", "ab^-aqEH.-t@S}K{vb[*k^", 40).storage(),
            Ok(VectorLocation::Relative(expected.into()))
        );
    }

    #[test]
    fn an_inline_vector_is_padded_then_trimmed() {
        let rows = RoaringTreemap::from([3]);
        let bytes = serialize(&rows);
        assert_eq!(
            hex::encode(&bytes),
            "d1d339640100000000000000000000003a3000000100000000000000100000000300"
        );
        assert_eq!(
            descriptor("i", &encode_z85(&bytes), bytes.len()).storage(),
            Ok(VectorLocation::Inline(bytes.clone()))
        );
        assert_eq!(deserialize(&bytes), Ok(rows));
    }
}
