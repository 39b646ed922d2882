//! Parquet's own statistics, page index and bloom filters against the values.
//!
//! Most cases write two files of one layout, and give the rows of the one the metadata of the other.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow::array::*;
use arrow::datatypes::{DataType, Field, Int64Type};
use bytes::Bytes;
use delta_dat::{Diagnostic, Severity};
use parquet::arrow::ArrowWriter;
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, ParquetMetaData, ParquetMetaDataReader, ParquetMetaDataWriter,
};
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesBuilder};
use parquet::file::statistics::Statistics;

use super::{built, files_under, report, serious_codes};

/// The codes that are triggered here, since editing text cannot.
pub const CODES: [u16; 6] = [7209, 7301, 7302, 7303, 7304, 7305];

/// Plain values, so that files with values of the same sizes have the same layout.
fn plain() -> WriterPropertiesBuilder {
    WriterProperties::builder().set_dictionary_enabled(false)
}

fn paged(rows: usize) -> WriterPropertiesBuilder {
    plain().set_write_batch_size(rows).set_data_page_row_count_limit(rows)
}

fn written(column: impl Array + 'static, properties: WriterPropertiesBuilder) -> Vec<u8> {
    written_columns(vec![Arc::new(column)], properties)
}

fn written_columns(columns: Vec<ArrayRef>, properties: WriterPropertiesBuilder) -> Vec<u8> {
    let columns = columns.into_iter().map(|column| ("c", column, true));
    let batch = RecordBatch::try_from_iter_with_nullable(columns).unwrap();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties.build())).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

fn footer_of(file: &[u8]) -> ParquetMetaData {
    ParquetMetaDataReader::new().parse_and_finish(&Bytes::copy_from_slice(file)).unwrap()
}

/// The pages of `rows`, with the bloom filters, page index and footer of `metadata`.
fn spliced(rows: &[u8], mut metadata: Vec<u8>) -> Vec<u8> {
    for (group, other) in footer_of(rows).row_groups().iter().zip(footer_of(&metadata).row_groups()) {
        for (chunk, other) in group.columns().iter().zip(other.columns()) {
            assert_eq!(chunk.byte_range(), other.byte_range(), "the layouts differ");
            let (start, length) = chunk.byte_range();
            let range = start as usize..(start + length) as usize;
            metadata[range.clone()].copy_from_slice(&rows[range]);
        }
    }
    metadata
}

fn with_footer(file: &[u8], footer: &ParquetMetaData) -> Vec<u8> {
    let length = u32::from_le_bytes(file[file.len() - 8..file.len() - 4].try_into().unwrap());
    let mut edited = file[..file.len() - 8 - length as usize].to_vec();
    ParquetMetaDataWriter::new(&mut edited, footer).finish().unwrap();
    edited
}

/// The file with other statistics for the column at a path.
fn with_statistics(file: &[u8], path: &str, statistics: Statistics) -> Vec<u8> {
    let footer = footer_of(file);
    let mut chunks: Vec<ColumnChunkMetaData> = footer.row_group(0).columns().to_vec();
    let chunk = chunks.iter_mut().find(|chunk| chunk.column_path().string() == path).unwrap();
    *chunk = chunk.clone().into_builder().set_statistics(statistics).build().unwrap();
    let group = footer.row_group(0).clone().into_builder().set_column_metadata(chunks).build().unwrap();
    with_footer(file, &footer.into_builder().set_row_groups(vec![group]).build())
}

fn parquet_file(root: &Path, part_of_name: &str) -> PathBuf {
    for file in files_under(root) {
        let name = file.strip_prefix(root).unwrap().to_str().unwrap();
        if name.contains(part_of_name) && name.ends_with(".parquet") {
            return file;
        }
    }
    panic!("no Parquet file has `{part_of_name}` in its name");
}

/// The warnings and errors of a table whose one column `c` is in this file, but for the file's size.
fn faults(data_type: &str, file: &[u8]) -> Vec<Diagnostic> {
    let table = built(&format!(
        "{{schema: {{c: '{data_type}'}}, write: {{stats: none}}, commits: [append: [{{c: null}}]]}}"
    ));
    fs::write(parquet_file(&table.root, "part"), file).unwrap();
    let mut found = report(&table.root).diagnostics;
    found.retain(|found| found.severity > Severity::Info && found.code.number != 7102);
    found
}

fn codes_and_rows(data_type: &str, file: &[u8]) -> Vec<(u16, Option<u64>)> {
    faults(data_type, file).iter().map(|found| (found.code.number, found.location.row)).collect()
}

fn decimals(values: [i128; 2], precision: u8) -> ArrayRef {
    Arc::new(Decimal128Array::from(values.to_vec()).with_precision_and_scale(precision, 2).unwrap())
}

/// For each type, two columns of which the second has in row 1 a value outside the bounds of the first.
fn pairs() -> Vec<(&'static str, ArrayRef, ArrayRef)> {
    fn both<T, A: Array + From<Vec<T>> + 'static>(
        name: &str,
        a: Vec<T>,
        b: Vec<T>,
    ) -> (&str, ArrayRef, ArrayRef) {
        (name, Arc::new(A::from(a)), Arc::new(A::from(b)))
    }
    vec![
        both::<_, Int8Array>("byte", vec![-1, 1], vec![-1, -2]),
        both::<_, Int32Array>("int", vec![-1, 1], vec![-1, 2]),
        both::<_, Int64Array>("long", vec![0, i64::MAX - 1], vec![0, i64::MAX]),
        both::<_, Float32Array>("float", vec![0.5, 1.1], vec![0.5, 1.1000001]),
        both::<_, Float64Array>("double", vec![0.5, 1.5], vec![0.5, f64::NEG_INFINITY]),
        both::<_, Date32Array>("date", vec![1, 2], vec![1, 3]),
        both::<_, TimestampMicrosecondArray>("timestamp_ntz", vec![1, 2], vec![1, 3]),
        both::<_, StringArray>("string", vec!["a", "zz"], vec!["a", "é"]),
        both::<&[u8], BinaryArray>("binary", vec![&[1], &[2]], vec![&[1], &[0xff]]),
        ("decimal(5,2)", decimals([-5, 5], 5), decimals([-5, -6], 5)),
        ("decimal(15,2)", decimals([-5, 5], 15), decimals([-5, 6], 15)),
        ("decimal(25,2)", decimals([-5, 5], 25), decimals([-5, -6], 25)),
    ]
}

#[test]
fn bounds_and_bloom_filters_of_every_type_hold_their_values() {
    for (data_type, promised, stored) in pairs() {
        let [promised, stored] = [promised, stored]
            .map(|column| written_columns(vec![column], plain().set_bloom_filter_max_ndv(100)));
        assert_eq!(codes_and_rows(data_type, &stored), [], "{data_type}");
        let found = codes_and_rows(data_type, &spliced(&stored, promised));
        assert_eq!(found, [(7301, Some(1)), (7303, Some(1))], "{data_type}");
    }
}

#[test]
fn a_page_is_held_to_its_own_bounds_in_any_batch_and_row_group() {
    let sound: Vec<i64> = (0..40_000).collect();
    let [promised, stored] = [None, Some((29_999, 30_000))].map(|swap| {
        let mut values = sound.clone();
        if let Some((a, b)) = swap {
            values.swap(a, b);
        }
        written(Int64Array::from(values), paged(1000).set_max_row_group_row_count(Some(20_000)))
    });
    assert_eq!(codes_and_rows("long", &stored), []);
    let found = faults("long", &spliced(&stored, promised));
    assert_eq!((found.len(), found[0].location.row), (1, Some(29_999)));
    assert_eq!(
        found[0].message,
        "the index of page 9 in row group 1 gives the column the maximum 29999, but it has the value 30000 there"
    );
}

#[test]
fn a_true_page_index_does_not_excuse_a_row_group() {
    let mut file = written(Int32Array::from(vec![1, 2, 1_234_567]), paged(1));
    let maximum = 1_234_567_i32.to_le_bytes();
    let footer_length = u32::from_le_bytes(file[file.len() - 8..file.len() - 4].try_into().unwrap());
    for at in file.len() - 8 - footer_length as usize..file.len() - 4 {
        if file[at..at + 4] == maximum {
            file[at] -= 1;
        }
    }
    let found = faults("int", &file);
    assert!(
        found[0].message.starts_with("the footer of row group 0 gives the column the maximum 1234566"),
        "{found:?}"
    );
}

#[test]
fn a_leaf_under_lists_and_structs_is_held_to_its_bounds() {
    let [promised, stored] = [3, 9].map(|last| {
        let lists = [Some(vec![Some(1), None]), None, Some(vec![]), Some(vec![Some(3), Some(last)])];
        let lists = ListArray::from_iter_primitive::<Int64Type, _, _>(lists);
        let field = Field::new("l", lists.data_type().clone(), true);
        written(StructArray::from(vec![(Arc::new(field), Arc::new(lists) as ArrayRef)]), paged(2))
    });
    assert_eq!(codes_and_rows("struct<l array<long>>", &stored), []);
    assert_eq!(codes_and_rows("struct<l array<long>>", &spliced(&stored, promised)), [(7301, Some(3))]);
}

#[test]
fn what_parquet_tells_readers_to_allow_for_is_no_fault() {
    let floats = written(Float64Array::from(vec![-0.0, f64::NAN, 0.0]), plain());
    for (min, max) in [(0.0, -0.0), (f64::NAN, -1.0), (1.0, f64::NAN)] {
        let statistics = Statistics::double(Some(min), Some(max), None, None, false);
        assert_eq!(codes_and_rows("double", &with_statistics(&floats, "c", statistics)), [], "{min} {max}");
    }
    let long = written(StringArray::from(vec!["é".repeat(100), "z".repeat(100)]), plain());
    assert_eq!(codes_and_rows("string", &long), []);
}

#[test]
fn a_shortened_maximum_must_still_be_one() {
    let file = written(StringArray::from(vec!["zebra"]), plain());
    let statistics = Statistics::byte_array(Some("ze".into()), Some("ze".into()), None, None, false);
    assert_eq!(codes_and_rows("string", &with_statistics(&file, "c", statistics)), [(7301, Some(0))]);
}

#[test]
fn null_counts_are_exact_and_count_null_structs() {
    let field = Field::new("n", DataType::Int32, false);
    let values: ArrayRef = Arc::new(Int32Array::from(vec![5, 0, 6]));
    let file = written(
        StructArray::new(vec![field].into(), vec![values], Some(vec![true, false, true].into())),
        plain(),
    );
    for (count, wanted) in [(1, &[][..]), (0, &[(7302, None)]), (3, &[(7302, None)])] {
        let statistics = Statistics::int32(Some(5), Some(6), None, Some(count), false);
        assert_eq!(codes_and_rows("struct<n int>", &with_statistics(&file, "c.n", statistics)), wanted);
    }
    let [promised, stored] = [[None, Some(1), Some(1), Some(1)], [Some(1), Some(1), None, Some(1)]]
        .map(|values| written(BooleanArray::from_iter(values.map(|value| value.map(|_| true))), paged(2)));
    assert_eq!(codes_and_rows("boolean", &spliced(&stored, promised)), [(7302, None)]);
}

#[test]
fn a_row_group_that_counts_no_rows_has_no_values() {
    let file = written(Int32Array::from(vec![1, 2]), plain().set_statistics_enabled(EnabledStatistics::None));
    let footer = footer_of(&file);
    let group = footer.row_group(0).clone().into_builder().set_num_rows(0).build().unwrap();
    let empty = FileMetaData::new(1, 0, None, None, footer.file_metadata().schema_descr_ptr(), None);
    let edited = with_footer(&file, &ParquetMetaData::new(empty, vec![group]));
    assert_eq!(codes_and_rows("int", &edited), [(7302, None)]);
}

#[test]
fn a_page_index_is_in_order_and_can_be_decoded() {
    let sound = written(Int32Array::from(vec![5, 1, 9]), paged(1));
    let chunk = footer_of(&sound).row_group(0).column(0).clone();
    let start = chunk.column_index_offset().unwrap() as usize;
    // The last maximum, and then the field `boundary_order` with the value `UNORDERED`.
    let before_order = sound[start..].windows(6).position(|bytes| bytes == [9, 0, 0, 0, 0x15, 0]).unwrap();
    let mut ascending = sound.clone();
    ascending[start + before_order + 5] = 2;
    assert_eq!(codes_and_rows("int", &ascending), [(7304, None)]);
    let mut corrupt = sound;
    corrupt[start] = 0;
    assert_eq!(codes_and_rows("int", &corrupt), [(7305, None)]);
}

#[test]
fn change_files_and_checkpoints_are_checked_too() {
    for (part_of_name, column, statistics) in [
        ("_change_data", "id", Statistics::int64(Some(7), Some(7), None, None, false)),
        ("checkpoint", "add.size", Statistics::int64(Some(0), Some(0), None, None, false)),
        ("_sidecars", "add.size", Statistics::int64(Some(0), Some(0), None, None, false)),
    ] {
        let checkpoint =
            if part_of_name == "_sidecars" { "{checkpoint: {sidecars: 1}}" } else { "checkpoint" };
        let table = built(&format!(
            "{{schema: {{id: long}}, properties: {{delta.enableChangeDataFeed: true}},
              commits: [append: [1, 2], {{delete: id = 1, then: [{checkpoint}]}}]}}"
        ));
        let path = parquet_file(&table.root, part_of_name);
        fs::write(&path, with_statistics(&fs::read(&path).unwrap(), column, statistics)).unwrap();
        let codes = serious_codes(&report(&table.root));
        assert!(codes.contains(&"7301".to_owned()), "{part_of_name}: {codes:?}");
    }
}

#[test]
fn a_column_is_stored_once() {
    let column: ArrayRef = Arc::new(Int32Array::from(vec![1]));
    let file = written_columns(vec![column.clone(), column], plain());
    assert_eq!(codes_and_rows("int", &file), [(7209, None)]);
}
