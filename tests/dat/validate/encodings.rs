//! Parquet's `DELTA_*` string encodings, which other writers use and the builder does not.

use std::fs;
use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;
use parquet::basic::Encoding;
use parquet::file::properties::{WriterProperties, WriterVersion};

use super::{built, files_under, printed, report, serious_codes};

/// A block of 128 values in 4 miniblocks, and a count of 200.
const LIST_HEADER: [u8; 5] = [0x80, 0x01, 0x04, 0xc8, 0x01];

fn encoded(encoding: Encoding, version: WriterVersion) -> Vec<u8> {
    let texts = (0..200).map(|row| Some("x".repeat(row % 7))).chain([None]);
    let batch =
        RecordBatch::try_from_iter([("s", Arc::new(texts.collect::<StringArray>()) as ArrayRef)]).unwrap();
    let properties = WriterProperties::builder()
        .set_dictionary_enabled(false)
        .set_encoding(encoding)
        .set_writer_version(version);
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties.build())).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn a_count_inside_a_page_cannot_size_memory() {
    let table = built("{schema: {s: string}, write: {stats: none}, commits: [append: [a]]}");
    let file = files_under(&table.root)
        .into_iter()
        .find(|file| file.extension() == Some("parquet".as_ref()))
        .unwrap();
    for (encoding, lists) in [(Encoding::DELTA_LENGTH_BYTE_ARRAY, 1), (Encoding::DELTA_BYTE_ARRAY, 2)] {
        for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
            let sound = encoded(encoding, version);
            fs::write(&file, &sound).unwrap();
            assert_eq!(serious_codes(&report(&table.root)), ["7102"], "only the size is another");
            let headers: Vec<_> =
                (0..sound.len()).filter(|at| sound[*at..].starts_with(&LIST_HEADER)).collect();
            assert_eq!(headers.len(), lists);
            for at in headers {
                let mut corrupt = sound.clone();
                corrupt[at + 3..at + 11].copy_from_slice(&[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f, 0]);
                fs::write(&file, corrupt).unwrap();
                let found = printed(&report(&table.root));
                assert!(found.contains("more lengths than values"), "{encoding} {version:?}: {found}");
            }
        }
    }
}
