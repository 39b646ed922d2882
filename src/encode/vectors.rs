//! A commit's new deletion vectors, inline or in files.

use roaring::RoaringTreemap;

use super::data::uri;
use super::{TableEncoder, in_delta};
use crate::error::Result;
use crate::model::{Change, LiveFile};
use crate::protocol::vector::{self, VectorDescriptor, encode_z85};
use crate::spec::grammar::{VectorContainers, VectorFiles, VectorStorage};

/// Each vector's descriptor, and the path of the file that holds it unless it is inline.
pub fn write(
    table: &TableEncoder,
    change: &Change,
    files: &[&LiveFile],
) -> Result<Vec<(VectorDescriptor, Option<String>)>> {
    let write = &change.write;
    let prefix = write.vector_prefix.as_ref().map_or("", |prefix| prefix.as_str());
    let per_file = if write.vector_files == VectorFiles::Separate { 1 } else { files.len().max(1) };
    let mut written = Vec::new();
    for (number, group) in files.chunks(per_file).enumerate() {
        let id = table.ids.part(format_args!("vectors {} {number}", change.version)).uuid();
        let path = vector::file_path(prefix, id);
        let mut content = vec![vector::FILE_VERSION];
        for live in group {
            let mut deleted = live.deleted();
            // Starting from no runs makes the containers depend on the rows alone, not on how they were found.
            deleted.remove_run_compression();
            if write.vector_containers == VectorContainers::Smallest {
                deleted.optimize();
            }
            let cardinality = deleted.len() as i64;
            let bytes = vector::serialize(&RoaringTreemap::from_bitmaps([(0, deleted)]));
            let (storage_type, path_or_inline_dv) = match write.vector_storage {
                VectorStorage::Inline => ("i", encode_z85(&bytes)),
                VectorStorage::File => ("u", format!("{prefix}{}", encode_z85(id.as_bytes()))),
                VectorStorage::Absolute => ("p", table.absolute(&uri(&path, write.path_encoding))),
            };
            let offset = (write.vector_storage != VectorStorage::Inline).then_some(content.len() as i32);
            vector::append_frame(&mut content, &bytes);
            let descriptor = VectorDescriptor {
                storage_type: storage_type.to_owned(),
                path_or_inline_dv,
                offset,
                size_in_bytes: bytes.len() as i32,
                cardinality,
            };
            written.push((descriptor, offset.map(|_| path.clone())));
        }
        if write.vector_storage != VectorStorage::Inline {
            table.folder.write(&in_delta(&path), &content, Some(change.time))?;
        }
    }
    Ok(written)
}
